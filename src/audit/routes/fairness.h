#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/json.h"

// Whether a melee map's starts are alike.
namespace farsight {

struct Document;

struct FairnessValue {
    std::optional<float> value; // empty where there is no such thing, or no way to it
    std::optional<vec2> place;  // of what was measured
    bool outlier = false;
};

struct FairnessRow {
    std::string key;                   // for JSON, such as "mine"
    std::string label;                 // for people
    std::vector<FairnessValue> values; // by start
};

struct Fairness {
    struct Start {
        int player = 0;
        vec2 position{0};
    };

    std::vector<Start> starts;
    std::vector<FairnessRow> rows;
};

// Distances are a footman's walk. A map with no starts gives no rows.
Fairness measure_fairness(const Document& map);

// "starts", and "measures": for each its "key", "label", and by start its "values" and the players who are "outliers".
Json fairness_json(const Fairness& fairness);

// Marks the values that are further from the middle one than both a tenth of it and `tolerance`. Two values are
// compared with each other.
void mark_outliers(std::vector<FairnessValue>& values, float tolerance);

} // namespace farsight
