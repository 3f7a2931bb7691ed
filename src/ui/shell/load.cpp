#include "ui/shell/load.h"

#include "ui/kit/gui.h"
#include "ui/kit/layout.h"

namespace farsight::ui {

Load::Load(std::string name, std::function<Loaded(Progress&)> work, std::function<void(Loaded)> finish,
           std::function<void()> abandon)
    : name_(std::move(name)), finish_(std::move(finish)), abandon_(std::move(abandon)) {
    job_.start(std::move(work));
}

void Load::conclude() {
    std::optional<Loaded> loaded;
    try {
        if (!cancelled_) loaded = job_.take();
    } catch (...) {
        abandon();
        throw;
    }
    loaded ? finish_(std::move(*loaded)) : abandon();
}

void Load::draw(vec2 centre) {
    if (stopwatch_.ms() < 150) return;
    begin_card("load", centre, vec2(0.5f), px(380));
    Gui::current().fonts.push(Face::strong);
    note(name_, Tone::normal);
    ImGui::PopFont();
    ImGui::ProgressBar(job_.progress().fraction(), {ImGui::GetContentRegionAvail().x, px(6)}, "");
    ImGui::AlignTextToFramePadding();
    text(cancelled_ ? "Cancelling…" : job_.progress().stage(), Tone::dim);
    align_right(px(80));
    if (button("Cancel##load", px(80)) || Gui::current().input.pressed(Key::escape)) {
        cancelled_ = true;
        job_.cancel();
    }
    ImGui::End();
}

} // namespace farsight::ui
