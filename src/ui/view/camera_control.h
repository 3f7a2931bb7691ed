#pragma once

#include "scene/camera.h"

namespace farsight {
struct Heightfield;
}

// Camera moves as plain functions. On empty ground (a model) they turn freely about the target; otherwise they keep
// the eye above the ground and the target over it.
namespace farsight::ui {

// A length that suits the ground: about the height of a person.
float human_scale(const Heightfield& ground);

// Right, forward and up, along the ground. `amount` is in world units.
void slide(Camera& camera, const Heightfield& ground, vec3 amount);
// Moves so that `grabbed` comes to lie under `ray`.
void drag(Camera& camera, const Heightfield& ground, vec3 grabbed, const Ray& ray);
// Scales the distance to `anchor`, which stays where it is in the picture.
void zoom(Camera& camera, const Heightfield& ground, vec3 anchor, float factor);
// By degrees of heading and of downward pitch, about the ground in the middle of the picture. Leaves the top view.
void orbit(Camera& camera, const Heightfield& ground, vec2 degrees);
// The same about the eye.
void look_around(Camera& camera, vec2 degrees);
// Right, along the line of sight, and up.
void fly(Camera& camera, const Heightfield& ground, vec3 amount);
// Keeps the heading. A radius of 0 shows the surroundings as the game would.
void look_at(Camera& camera, const Heightfield& ground, vec3 point, float radius);
// Keeps heading, pitch and distance.
void centre_on(Camera& camera, const Heightfield& ground, vec2 place);

// The distance to the target, or for the top view the distance that would show as much.
float reach_of(const Camera& camera);

} // namespace farsight::ui
