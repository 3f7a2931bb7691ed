#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace farsight::ui {

// Its listener is called for as long as this is kept. It may outlive the signal.
using Subscription = std::shared_ptr<const void>;

template <class Event>
class Signal {
public:
    using Listener = std::function<void(const Event&)>;

    [[nodiscard]] Subscription subscribe(Listener listener) {
        std::erase_if(listeners_, [](const auto& kept) { return kept.expired(); });
        const auto shared = std::make_shared<const Listener>(std::move(listener));
        listeners_.push_back(shared);
        return shared;
    }

    // In the order of subscribing. Listeners may come and go meanwhile.
    void announce(const Event& event) const {
        for (const auto& kept : std::vector(listeners_)) {
            if (const auto listener = kept.lock()) (*listener)(event);
        }
    }

private:
    std::vector<std::weak_ptr<const Listener>> listeners_;
};

} // namespace farsight::ui
