# WireViz source. For the conventions, see ../kit/wiring.py.
options: {fontname: Liberation Sans, color_mode: full}
tweak: {override: {graph: {ranksep: '0.7', nodesep: '0.25'}}}

connectors:
  PICO: &header
    type: Pico
    show_name: false
    show_pincount: false
    pins:      [4,   5,   6,   7,   9,   10,  11,  14,   15,   16,   17,   18]
    pinlabels: [GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP10, GP11, GP12, GP13, GND]
  PICO__ground: {<<: *header, pins: [8], pinlabels: [GND]}
  PICO__knob: {<<: *header, pins: [13], pinlabels: [GND]}
  PICO__power: {<<: *header, pins: [40], pinlabels: [VBUS]}
  A: {style: simple, type: Button A}
  B: {style: simple, type: Button B}
  C: {style: simple, type: Button C}
  DONE: {style: simple, type: Button DONE}
  KNOB:
    <<: *header
    type: Knob (EC11, optional)
    pins: [A, B, S1, C, S2]
    pinlabels: [outer leg, outer leg, switch, middle leg, switch]
  DRIVER:
    <<: *header
    type: ULN2803A
    pins:      [1,   2,   3,   4,   9,   18,   17,   16,   15]
    pinlabels: [IN1, IN2, IN3, IN4, GND, OUT1, OUT2, OUT3, OUT4]
    notes: Notch up, pin 1 is top left.
  R1: &resistor {style: simple, type: 150 Ω}
  R2: *resistor
  R3: *resistor
  R4: *resistor
  LAMP_A: {style: simple, type: −  Lamp A  +}
  LAMP_B: {style: simple, type: −  Lamp B  +}
  LAMP_C: {style: simple, type: −  Lamp C  +}
  LAMP_DONE: {style: simple, type: −  Lamp DONE  +}

cables:
  SWITCHES:
    <<: &leads {category: bundle, show_name: false, show_wirecount: false}
    colors: [OG, YE, BU, GN]
    wirelabels: [A, B, C, DONE]
  CHAIN: {<<: *leads, type: One daisy chain, wirecount: 4, colors: [BK]}
  KNOB_LEADS: {<<: *leads, colors: [WH, GY, VT], wirelabels: [knob a, knob b, knob push]}
  KNOB_GROUND: {<<: *leads, type: Joined at the knob, wirecount: 2, colors: [BK]}
  SIGNALS:
    <<: *leads
    colors: [OG, YE, BU, GN, BK]
    wirelabels: [lamp A, lamp B, lamp C, lamp DONE, ground]
  RETURNS: {<<: *leads, colors: [OG, YE, BU, GN]}
  SUPPLY: {<<: *leads, type: One daisy chain, wirecount: 4, colors: [RD]}

connections:
  - - PICO: [4, 5, 6, 7]
    - SWITCHES: [1, 2, 3, 4]
    - [A, B, C, DONE]
    - CHAIN: [1, 2, 3, 4]
    - PICO__ground: [8, 8, 8, 8]
  - - PICO: [9, 10, 11]
    - KNOB_LEADS: [1, 2, 3]
    - KNOB: [A, B, S1]
  - - KNOB: [C, S2]
    - KNOB_GROUND: [1, 2]
    - PICO__knob: [13, 13]
  - - PICO: [14, 15, 16, 17, 18]
    - SIGNALS: [1, 2, 3, 4, 5]
    - DRIVER: [1, 2, 3, 4, 9]
  - - DRIVER: [18, 17, 16, 15]
    - --
    - [R1, R2, R3, R4]
    - RETURNS: [1, 2, 3, 4]
    - [LAMP_A, LAMP_B, LAMP_C, LAMP_DONE]
    - SUPPLY: [1, 2, 3, 4]
    - PICO__power: [40, 40, 40, 40]
