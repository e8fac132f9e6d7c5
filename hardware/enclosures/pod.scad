// A seat pod. The shield hides A, B and C from the others, leaves DONE in the open, and lifts off.
// The knob is behind DONE, where a hand can go round it.

include <lib/case.scad>

KNOB_AT = [DONE_X, FRONT_ROW + bezel(done_button) / 2 + 24];
CONTROLS = pod_knob ? [each SEAT, ["knob", KNOB_AT, "knob"]] : SEAT;
SIZE = [max(160, DONE_X + bezel(done_button) / 2 + 10), max(FRONT_ROW + 57, KNOB_AT.y + 16)];
MARKS = button_marks(SEAT);
POSTS = corners(SIZE);

// The plug stays inside and its cable is tied down, so a tug can't tear the socket off.
CABLE_Y = SIZE.y - 21;
PICO_AT = move([42, CABLE_Y - PICO.y / 2, base + STANDOFF]);
NOTCHES = [[[-1, CABLE_Y - 3], [wall + 2, 6], base + STANDOFF + 5.5]];

SHIELD = [column(2) + bezel("24") / 2 + 5, 62, 60];  // Width, reach and height.
SHIELD_AT = [2, FRONT_ROW + 34];                      // Its back left corner.
ROOF = 48;                                            // To the front of the buttons.
TABS = [15, SHIELD.x - 35];
TAB = [20, 7];

module pod_shell() {
    face(SIZE, CONTROLS, MARKS)
        for (x = TABS) translate(SHIELD_AT + [x, -wall]) offset(delta = play / 2) square([TAB.x, wall]);
    walls(SIZE, POSTS, NOTCHES);
}

module pod_base() {
    base_plate(SIZE, POSTS) translate([10, CABLE_Y]) tie_slots();
    standoffs(carried(PICO_AT, PICO_HOLES), 4.4, pilot_m2, base, base + STANDOFF);
}

// It prints on its back: y is up the shield, and z towards the player.
module shield() {
    for (x = [0, SHIELD.x - wall]) translate([x + wall, 0, 0]) rotate([0, -90, 0]) linear_extrude(wall)
        polygon([[0, 0], [SHIELD.y, 0], [SHIELD.y, SHIELD.z - 14], [ROOF, SHIELD.z], [0, SHIELD.z]]);
    translate([0, SHIELD.z - wall, 0]) cube([SHIELD.x, wall, ROOF]);
    layer(0, wall) {
        square([SHIELD.x, SHIELD.z]);
        for (x = TABS) translate([x, -TAB.y]) rounded([TAB.x, 2 * TAB.y], 2);
    }
}

module piece(name) if (name == "pod-shell") multmatrix(face_down(SIZE)) pod_shell();
    else if (name == "pod-base") pod_base();
    else if (name == "pod-shield") shield();
module ink() layer(HEIGHT - ENGRAVE, HEIGHT - 0.1) lettering(MARKS);

PIECES = [["pod-shell", face_down(SIZE), 1], ["pod-base", move([0, 0, 0]), 0],
          ["pod-shield", at(SHIELD_AT, HEIGHT) * about_x(90), 1.3]];
PARTS = [
    each fitted(CONTROLS), each base_screws(POSTS),
    ["Pico", PICO_AT, pico(), true, 0],
    ["driver board", move([96, SIZE.y - 36, base]), driver_board(), true, 0],
    ["hand", at(SEAT[1][1], HEIGHT), hand(), false, 0]];
FACE = [[SIZE.x, SIZE.y, HEIGHT], drillings(CONTROLS), []];

include <lib/show.scad>
