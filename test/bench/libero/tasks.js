// The tasks that are replayed, and those that are drawn.

const inSuites = (suites) =>
  Object.entries(suites).flatMap(([suite, names]) => names.map((name) => `libero_${suite}/${name}`));

/** Eleven pick and place, one pushes, and eight work a drawer, a door or a knob. */
export const REPLAYED_TASKS = inSuites({
  spatial: [
    "pick_up_the_black_bowl_from_table_center_and_place_it_on_the_plate",
    "pick_up_the_black_bowl_on_the_ramekin_and_place_it_on_the_plate",
    "pick_up_the_black_bowl_on_the_stove_and_place_it_on_the_plate",
  ],
  object: [
    "pick_up_the_alphabet_soup_and_place_it_in_the_basket",
    "pick_up_the_ketchup_and_place_it_in_the_basket",
    "pick_up_the_butter_and_place_it_in_the_basket",
  ],
  10: ["STUDY_SCENE1_pick_up_the_book_and_place_it_in_the_back_compartment_of_the_caddy"],
  goal: [
    "put_the_bowl_on_the_stove",
    "put_the_wine_bottle_on_top_of_the_cabinet",
    "put_the_cream_cheese_in_the_bowl",
    "turn_on_the_stove",
    "open_the_middle_drawer_of_the_cabinet",
    "open_the_top_drawer_and_put_the_bowl_inside",
    "push_the_plate_to_the_front_of_the_stove",
  ],
  90: [
    "LIVING_ROOM_SCENE5_put_the_red_mug_on_the_left_plate",
    "KITCHEN_SCENE10_close_the_top_drawer_of_the_cabinet",
    "KITCHEN_SCENE1_open_the_top_drawer_of_the_cabinet",
    "KITCHEN_SCENE3_turn_on_the_stove",
    "KITCHEN_SCENE8_turn_off_the_stove",
    "KITCHEN_SCENE6_close_the_microwave",
  ],
});

/** The table, the floor, the kitchen, the living room and the study, with every kind of fixture. */
export const PICTURED_TASKS = inSuites({
  goal: ["turn_on_the_stove"],
  spatial: ["pick_up_the_black_bowl_on_the_cookie_box_and_place_it_on_the_plate"],
  object: ["pick_up_the_ketchup_and_place_it_in_the_basket"],
  10: [
    "KITCHEN_SCENE4_put_the_black_bowl_in_the_bottom_drawer_of_the_cabinet_and_close_it",
    "LIVING_ROOM_SCENE1_put_both_the_alphabet_soup_and_the_cream_cheese_box_in_the_basket",
    "LIVING_ROOM_SCENE6_put_the_white_mug_on_the_plate_and_put_the_chocolate_pudding_to_the_right_of_the_plate",
  ],
  90: [
    "KITCHEN_SCENE7_open_the_microwave",
    "KITCHEN_SCENE9_turn_on_the_stove_and_put_the_frying_pan_on_it",
    "LIVING_ROOM_SCENE4_pick_up_the_salad_dressing_and_put_it_in_the_tray",
    "STUDY_SCENE3_pick_up_the_red_mug_and_place_it_to_the_right_of_the_caddy",
  ],
});
