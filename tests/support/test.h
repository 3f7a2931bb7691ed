#pragma once

// Catch2 2 and 3 behind one include.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>

#include "core/error.h"
#include "support/files.h"

namespace farsight::test {

inline bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

// The message of the InputError that `action` throws; empty if it throws none.
template <class Action>
std::string refusal(Action&& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace farsight::test

// Unlike CHECK(list.empty()), this shows what is there.
#define CHECK_NONE(...)                       \
    do {                                      \
        const auto& unwanted = (__VA_ARGS__); \
        CAPTURE(unwanted);                    \
        CHECK(unwanted.empty());              \
    } while (false)
