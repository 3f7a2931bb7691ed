#include "core/json_fields.h"
#include "support/test.h"

namespace farsight::test {

TEST_CASE("JSON keeps its order and its kinds of number") {
    const std::string text = R"({"z":1,"a":[1.0,-2.5,null,true,"é\n"],"big":9007199254740993,"m":{}})";
    CHECK(Json::parse("\xEF\xBB\xBF// note\n" + text).dump() == text);
    CHECK(Json{{"x", 0.1f}, {"y", Json::shortest(0.1f)}, {"z", Json::shortest(3)}}.dump() ==
          R"({"x":0.10000000149011612,"y":0.1,"z":3})");
    CHECK(Json("caf\xE9").dump() == "\"caf\xEF\xBF\xBD\"");
    CHECK(Json::parse(R"({"a": 1, "a": 2})")["a"] == 2.0);
}

TEST_CASE("JSON that is broken, too deep or too long is refused") {
    CHECK(contains(refusal([] { Json::parse("{\n\"a\": }"); }), "line 2"));
    CHECK(contains(refusal([] { Json::parse(std::string(100000, '[')); }), "nested too deeply"));
    CHECK(contains(refusal([] { Json::parse("[1, 2, 3]", 2); }), "limit of 2"));
}

TEST_CASE("JSON fields are checked by name, and a misspelt one shows") {
    const Json json = Json::parse(R"({"size": 0.001, "count": 2.5, "gone": null, "sise": 3})");
    JsonFields fields(json);
    CHECK(fields.number("size", 0.001f, 1) == 0.001f);
    CHECK(refusal([&] { fields.whole("count", 0, 9); }) == "\"count\" must be a whole number from 0 to 9");
    CHECK_FALSE(fields.text("gone"));
    CHECK(fields.others() == std::vector<std::string>{"sise"});
}

} // namespace farsight::test
