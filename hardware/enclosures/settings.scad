// What a builder may want to change. Lengths are in millimetres.

done_button = "30";  // "30", or "dome" for a 60 mm one, which makes the cases taller.
screen = "7.5";      // "7.5" or "4.2"
pod_knob = true;     // false leaves its hole out.
labels = true;       // Engraved lettering.

// Holes. Print the coupon, and enter the smallest that each part goes into without force.
hole_24 = 24.2;
hole_30 = 30.2;
hole_dome = 25;
hole_knob = 7.3;
hole_led = 5.2;
pilot_m3 = 2.6;      // Screws cut their own thread in these three.
pilot_m25 = 2.2;
pilot_m2 = 1.8;

play = 0.3;          // Between pieces that slide together.
wall = 2.4;
top = 3;             // Snap-in buttons grip 2 to 4 mm.
base = 3;
headroom = 3;        // Under the deepest button's terminals.
bed = 220;           // The printer's, which every piece is checked against.
