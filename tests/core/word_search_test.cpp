#include "core/word_search.h"

#include "core/unicode.h"
#include "support/test.h"

namespace farsight {

TEST_CASE("a search wants every word, in any order and case") {
    const std::string text = searchable("Level 2 permanent Units\\Ёж random");
    CHECK(WordSearch("random permanent, level 2").matches(text));
    CHECK(WordSearch("  units/ёЖ  PERM ").matches(text));
    CHECK_FALSE(WordSearch("random level 3").matches(text));
    CHECK(WordSearch(" , ").empty());
    CHECK(WordSearch("").matches(text));
}

} // namespace farsight
