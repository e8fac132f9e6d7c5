"""The brisk pace. The rules ask everything at either pace; this gives the routine answers.

`usual` knows what is routine, `chain` plays one input with all that it sets off, and `offer`
works out what the buttons say.
"""
