#pragma once

#include <memory>

#include "edit/placing_rules.h"
#include "ui/shell/open_document.h"
#include "world/document.h"

namespace farsight::ui {

// The placing rules of an open map, made when first needed and kept up to date from then on.
class LiveRules {
public:
    explicit LiveRules(OpenDocument& open)
        : document_(open.document()), subscription_(open.subscribe([this](const DocumentChange& change) {
              if (change.changes.looks || change.changes.whole) rules_.reset();
              if (rules_) rules_->follow(change.changes);
          })) {}

    // Null for a landscape.
    PlacingRules* get() {
        if (!rules_ && document_.map()) rules_ = std::make_unique<PlacingRules>(document_);
        return rules_.get();
    }

private:
    const Document& document_;
    std::unique_ptr<PlacingRules> rules_;
    Subscription subscription_;
};

} // namespace farsight::ui
