#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "core/art_mode.h"

// One function per command. Each returns on success and throws InputError on bad input, which ends in exit code 1.
// Results go to standard output, warnings and progress to standard error.
namespace farsight {

// Accepted by every command.
struct CommonOptions {
    std::optional<std::filesystem::path> game;
    std::optional<std::size_t> texture_budget_mb;
};

struct WindowOptions {
    CommonOptions common;
    std::string path = "demo:island";
};

struct InfoOptions {
    CommonOptions common;
    std::string path;
    bool json = false;
    bool objects = false;
    std::optional<int> sequence;
    float time_ms = 0; // from the sequence's start
};

struct ConvertOptions {
    CommonOptions common;
    std::string input;
    std::filesystem::path output;
};

struct EditOptions {
    CommonOptions common;
    std::string path;
    std::filesystem::path script;
    std::filesystem::path output;
};

struct AuditOptions {
    CommonOptions common;
    std::string path;
    bool json = false;
    ArtMode art = ArtMode::hd;
};

struct DataListOptions {
    CommonOptions common;
    std::string glob = "*";
};

struct DataCatOptions {
    CommonOptions common;
    std::string name;
};

void run_window(const WindowOptions& options);
void run_info(const InfoOptions& options);
void run_convert(const ConvertOptions& options);
void run_edit(const EditOptions& options);
void run_audit(const AuditOptions& options);
void run_data_list(const DataListOptions& options);
void run_data_cat(const DataCatOptions& options);

} // namespace farsight
