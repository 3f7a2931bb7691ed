#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "core/random.h"
#include "stand_ins/kit/paint.h"

namespace farsight {

// A bone with one looping motion. Joint 0 is the still root.
struct Joint {
    enum class Motion { none, spin, swing, slide, pulse };

    Motion motion = Motion::none;
    vec3 pivot{0};
    vec3 axis{0, 0, 1};
    float amount = 0; // degrees of swing, units of slide, or the share of a pulse
    int cycles = 1;   // in one stand sequence
    float phase = 0;  // in cycles
    int parent = 0;
};

// Where particles or a ribbon come from.
struct Emission {
    enum class Kind { fire, smoke, halo, sparkles, bubbles, mist, spray, ribbon };

    Kind kind;
    Paint paint;
    vec3 position;
    float size;
    int joint;
};

// Builds a low-poly mesh from painted solids. Angles are in degrees. kit/model_parts.h turns it into a model.
class MeshBuilder {
public:
    struct Vertex {
        vec3 position;
        vec3 normal;
        float shade;
        Paint paint;
        u8 joint;
        float warmth = 0;
    };
    enum class Edges { sharp, smooth };

    // Restores the frame, the shading and the joint when it ends.
    class [[nodiscard]] Scope {
    public:
        explicit Scope(MeshBuilder& builder);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        MeshBuilder& builder_;
        mat4 frame_;
        vec2 shades_;
        float warmth_;
        int joint_;
    };

    explicit MeshBuilder(u64 seed) : random_(seed) {}

    float between(float low, float high) { return random_.between(low, high); }
    // A random point on the ground, from `least` to `most` away from the origin.
    vec3 around(float least, float most);

    // These hold for what follows, until the enclosing Scope ends.
    void move(vec3 offset, float yaw = 0);
    void turn(float degrees, vec3 axis);
    void scale(vec3 factors);
    // The tones at the bottom and the top of each solid.
    void shade(float bottom, float top) { shades_ = {bottom, top}; }
    // From -1, bluer, to 1, yellower.
    void warm(float warmth) { warmth_ = warmth; }
    void animate(Joint joint);

    // `base` is the middle of the underside. The top is `taper` times as wide.
    void box(Paint paint, vec3 base, vec3 size, float taper = 1);
    // Turns (radius, height) points, lowest first, about Z and closes both ends.
    void lathe(Paint paint, vec3 base, std::initializer_list<vec2> profile, int sides, Edges edges = Edges::sharp);
    // With four sides or fewer its edges are sharp, like a beam's.
    void limb(Paint paint, vec3 from, vec3 to, float from_radius, float to_radius, int sides = 5);
    // An ellipsoid of about sides squared triangles, its vertices moved by up to `roughness` of the radii.
    void blob(Paint paint, vec3 centre, vec3 radii, int sides = 6, float roughness = 0, Edges edges = Edges::smooth);
    // A chiselled rock with a tilted, flat top, reaching a little below `base`.
    void crag(Paint paint, vec3 base, vec3 size, int sides = 6);
    // A cone with a jagged, drooping hem and no underside. `cover` lies on all but the hem, as snow does.
    void skirt(Paint paint, vec3 base, float radius, float height, int points, std::optional<Paint> cover = {});
    // A ridge along Y, whose ends draw in by `hip`.
    void roof(Paint paint, Paint gable, vec3 base, vec3 size, float hip = 0);
    // A leaf that arches from `root` to `tip`, seen from both sides and lit as the ground is.
    void blade(Paint paint, vec3 root, vec3 tip, float width, float arch = 0);
    // A convex polygon, counter-clockwise; a sheet has both sides.
    void face(Paint paint, std::initializer_list<vec3> corners);
    void sheet(Paint paint, std::initializer_list<vec3> corners);
    // Flat, facing up; a disc if `inner` is 0.
    void ring(Paint paint, vec3 centre, float inner, float outer, int sides);
    void emit(Emission::Kind kind, Paint paint, vec3 position, float size);

    const std::vector<Vertex>& vertices() const { return vertices_; }
    // Triangles, each of one paint.
    const std::vector<u32>& indices() const { return indices_; }
    const std::vector<Joint>& joints() const { return joints_; }
    const std::vector<Emission>& emissions() const { return emissions_; }

private:
    vec3 placed(vec3 point) const { return frame_ * vec4(point, 1); }
    void add_polygon(Paint paint, std::span<const vec3> corners);
    // `points` are rows of `sides`, lowest first. A row that is one point repeated closes the surface.
    void add_rows(Paint paint, std::span<const vec3> points, int sides, Edges edges);
    void add_smooth_rows(Paint paint, std::span<const vec3> points, int sides);
    // Gives the vertices from `first` on their tones, by height.
    void shade_from(std::size_t first);

    std::vector<Vertex> vertices_;
    std::vector<u32> indices_;
    std::vector<Joint> joints_{1};
    std::vector<Emission> emissions_;
    mat4 frame_{1};
    vec2 shades_{0.25f, 0.85f};
    float warmth_ = 0;
    int joint_ = 0;
    Random random_;
};

// The point `radius` from the Z axis, anticlockwise from +X.
vec3 polar(float degrees, float radius, float height = 0);

} // namespace farsight
