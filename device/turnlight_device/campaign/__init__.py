"""A party and its monsters from fight to fight, and the file that holds them."""
