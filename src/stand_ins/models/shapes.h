#pragma once

#include "stand_ins/kit/mesh_builder.h"

// Every stand-in's form, at about the size of the game's model. Each stands on the origin and faces +X; walls, gates
// and bridges run along Y. `main` is the paint that tells one kind from another: leaves, rock, skin or roof.
namespace farsight::shapes {

using Shape = void(MeshBuilder& m, Paint main);

// trees.cpp
Shape conifer, snowy_conifer, broadleaf, canopy, acacia, palm, dead_tree, toadstool, stump, log, cactus;
// plants.cpp
Shape bush, fern, grass, reeds, crop, flowers, mushrooms, lily_pads, thorns, coral;
// rocks.cpp
Shape boulder, rubble, spire, crystals, floe, crater, cracks, pebbles;
// props.cpp
Shape barrel, crates, cage, hay, cart, boat, ship, planks, bones, stake, grave, sign, banner, bench, table, shelf,
    throne, treasure, item, marker;
// lights.cpp
Shape torch, lantern, brazier, campfire, fire, smoke, mist, bubbles, glow, sparkles, waterfall, runes, start_location;
// structures.cpp
Shape fence, barricade, wall, post, column, obelisk, statue, arch, gate, bridge, stairs, pier, well, fountain, altar,
    ruin;
// buildings.cpp
Shape cottage, town_house, hall, tower, keep, windmill, tent, hut, lodge, watch_post, stall, ziggurat, gold_mine;
// people.cpp
Shape soldier, worker, archer, mage, brute, raider, golem, treant, spirit, centaur, rider;
// animals.cpp
Shape beast, steed, critter, lizard, turtle, spider, fowl, dragon, serpent, birds, fish;

} // namespace farsight::shapes
