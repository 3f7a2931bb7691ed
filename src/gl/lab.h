#pragma once
#include <cstdlib>
#include <string>
inline bool lab(const char* name) {
    static const std::string all = std::getenv("FS_X") ? std::getenv("FS_X") : "";
    return !all.empty() && all.find(name) != std::string::npos;
}
inline std::string lab_defines() {
    std::string out, all = std::getenv("FS_D") ? std::getenv("FS_D") : "";
    for (std::size_t at = 0; at < all.size();) {
        auto end = std::min(all.find(',', at), all.size());
        out += "#define " + all.substr(at, end - at) + "\n";
        at = end + 1;
    }
    return out;
}
