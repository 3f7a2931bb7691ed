#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/bytes.h"
#include "core/geometry.h"

namespace farsight {
class EditSession;
}

namespace farsight::ui {

class Workspace;

// Rows that edit the document. What is typed counts once its field is left, so that half a word or half a number is
// never refused or recorded. What is dragged shows at once. Either way it is one undo step.
class Form {
public:
    template <class T>
    using Apply = std::function<void(EditSession&, T)>;
    struct Range {
        float least;
        float most;
        float speed = 1;
        const char* format = "%.0f";
    };

    explicit Form(Workspace& workspace) : workspace_(workspace) {}

    // Call from Panel::update(). `apply` may run after its row has gone, so it should capture by value.
    void update();

    void text(const char* label, const std::string& current, const Apply<std::string>& apply, int lines = 1);
    // As wide as the panel, with `label` as its hint.
    void path(const char* label, const std::string& current, const Apply<std::string>& apply);
    void number(const char* label, float current, const Range& range, const Apply<float>& apply);
    // Never applied during a drag, for what is slow to follow.
    void whole(const char* label, int current, const Apply<int>& apply);
    void colour(const char* label, Rgba current, const Apply<Rgba>& apply);
    void flag(const char* label, bool current, const Apply<bool>& apply);
    void weather(FourCC current, const Apply<FourCC>& apply);

private:
    struct Draft {
        unsigned row = 0;
        unsigned typed_in = 0; // ImGui's active item
        std::string name;
        std::string text;
        float number = 0;
        std::function<void(EditSession&)> apply;
    };

    const Draft* draft_of(const char* label) const;
    void typed(const char* label, const std::string& current, const Apply<std::string>& apply,
               const std::function<bool(std::string&)>& widget);
    void hold(const char* label, Draft draft);
    void finish();

    Workspace& workspace_;
    std::optional<Draft> draft_;
};

// Shows an overlay while a tab is in front, unless it was on already.
class OverlayForTab {
public:
    explicit OverlayForTab(const char* title) : title_(title) {}

    void update(Workspace& workspace, bool in_front);

private:
    const char* title_;
    bool was_in_front_ = false;
    bool switched_on_ = false;
};

} // namespace farsight::ui
