#pragma once

#include <map>
#include <string>

#include "compare/object_match.h"
#include "compare/records.h"

namespace farsight {

// The four-letter entries of a field such as "A000,Ainv".
std::vector<FourCC> ids_listed_in(std::string_view text);

// The types, regions and files that one side's objects and object data name, and did not name in the base; also the
// types of the objects that it changed. If the other side has removed one, the two clash.
class NewUses {
public:
    void add_objects(const Document& side, const ObjectMatch& with_base);
    void add_types(const Records& side, const Records& base);

    // Each returns what uses it, or null. The record is one of that side's.
    const std::string* user_of(const Record& record) const;
    const std::string* user_of_file(std::string_view folded_name) const;

private:
    std::map<FourCC, std::string> types_;
    std::map<std::size_t, std::string> regions_;            // by index
    std::map<std::string, std::string, std::less<>> files_; // without extension, as .mdl stands for .mdx
};

} // namespace farsight
