#include "formats/map_script.h"

#include "core/random.h"
#include "formats/script_patch.h"
#include "support/saved_text.h"
#include "support/test.h"

using namespace farsight;
using namespace farsight::test;

namespace {

constexpr std::string_view sample_jass = R"(globals
    string s = "two
function Fake takes nothing returns nothing"
endglobals
function Leaf takes nothing returns nothing
    local unit u
    // call Make(9, 9)
    set u = Make('hfoo', - 81.5) // the first
    if (u != null) then
        call Make(0, 0)
    endif
    call Wrap(Make(1747988548,(-.5)), "a\"b")
endfunction
function Unused takes nothing returns nothing
    call Make(1, 1)
endfunction
function main takes nothing returns nothing
    call Leaf()
    call Make($68666F6F, 270.)
endfunction
)";

constexpr std::string_view sample_lua = R"(--[==[ function main() ]] end ]==]
local s = [[function Fake() end]] .. 'it\'s'
function Leaf() local u u = Make(FourCC("hfoo"), -81.5); if u ~= nil then Make(0, 0) end
    local later = function() Make(2, 2) end
    for i = 1, 2 do Make(3, 3) end
    Wrap(Make(1747988548, -5e-1), "a\"b")
end
function Unused() Make(1, 1) end
function main()
    Leaf()
    Make(0x68666F6F, 270.0)
    return
end
)";

std::string makes_in(const MapScript& script) {
    std::string seen;
    for (const ScriptCall& call : script.calls_in(script.reach("main"), "Make")) {
        seen += fmt::format("{} {};", script.type_id(call.arguments.at(0)).value().text(),
                            script.number(call.arguments.at(1)).value());
    }
    return seen;
}

} // namespace

TEST_CASE("script calls that are certain to run are read, in both languages and with any line ends") {
    for (const ScriptLanguage language : {ScriptLanguage::jass, ScriptLanguage::lua}) {
        for (const std::string_view end : {"\n", "\r\n", "\r"}) {
            const std::string text = with_line_ends(language == ScriptLanguage::lua ? sample_lua : sample_jass, end);
            const MapScript script("\xEF\xBB\xBF" + text, language);
            CHECK(script.damage().empty());
            CHECK(script.functions().size() == 3);
            CHECK(makes_in(script) == "hfoo -81.5;h00D -0.5;hfoo 270;");
            CHECK(script.string(script.calls_in(script.reach("main"), "Wrap").at(0).arguments.at(1)) == "a\"b");
            CHECK(ScriptStyle::of(script).line_end == end);
        }
    }
}

TEST_CASE("script damage is named") {
    const auto damage = [](const char* text, ScriptLanguage language) { return MapScript(text, language).damage(); };
    CHECK(contains(damage("\nlibrary A\nendlibrary", ScriptLanguage::jass), "line 2: \"library\" is vJass"));
    CHECK(contains(damage("function main takes nothing returns nothing\n", ScriptLanguage::jass), "never closed"));
    CHECK(contains(damage("function main() if a then end", ScriptLanguage::lua), "never closed"));
    CHECK(contains(damage("a = [[", ScriptLanguage::lua), "never ends"));
}

TEST_CASE("script patches change only what they name") {
    const MapScript script(std::string(sample_jass), ScriptLanguage::jass);
    const ScriptFunction& leaf = *script.function("Leaf");
    const std::vector<ScriptStatement> statements = script.statements(leaf);
    ScriptPatch patch(script);
    CHECK(patch.apply() == sample_jass);

    const ScriptStyle& style = patch.style();
    patch.append_to(leaf, {style.run("Last", {style.string("\"\\\n"), style.type_id("a'bc")})});
    patch.remove(statements[3].span);
    patch.replace(script.call(statements[1].value)->arguments[1], ScriptStyle::real(2));
    patch.insert_after(statements[1].span, {style.set(patch.add_local(leaf, "unit", "u"), "u")});
    patch.add_function(leaf, patch.unused_name("Unused"), {});
    patch.add_global("rect", "r");
    CHECK(contains(patch.apply(), R"(    rect r=null
endglobals

function Unused2 takes nothing returns nothing
endfunction
function Leaf takes nothing returns nothing
    local unit u2
    local unit u
    // call Make(9, 9)
    set u = Make('hfoo', 2.0) // the first
    set u2=u
    if (u != null) then
    endif
    call Wrap(Make(1747988548,(-.5)), "a\"b")
    call Last("\"\\\n", 0x61276263)
endfunction
)"));
}

TEST_CASE("script patches keep Lua statements that share a line apart") {
    const MapScript script(std::string(sample_lua), ScriptLanguage::lua);
    const std::vector<ScriptStatement> statements = script.statements(*script.function("Leaf"));
    ScriptPatch patch(script);
    patch.remove(statements[1].span);
    patch.insert_after(statements[1].span, {"Make(FourCC('aaaa'), 1)"});
    patch.append_to(*script.function("main"), {"Make(FourCC('bbbb'), 2)"});
    CHECK(makes_in(MapScript(patch.apply(), ScriptLanguage::lua)) == "aaaa 1;h00D -0.5;hfoo 270;bbbb 2;");
}

TEST_CASE("script statements cover each function exactly, however the text is damaged") {
    Random random(14);
    for (int round = 0; round < 2000; ++round) {
        const bool lua = round % 2 == 0;
        std::string text(lua ? sample_lua : sample_jass);
        for (int cut = 0; cut < 2; ++cut) text.erase(random.below(static_cast<int>(text.size())), random.below(12));
        const MapScript script(text, lua ? ScriptLanguage::lua : ScriptLanguage::jass);
        script.calls_in(script.reach("main"), "Make");
        for (const ScriptFunction& function : script.functions()) {
            u32 at = function.body.begin;
            for (const ScriptStatement& statement : script.statements(function))
                at = statement.span.begin == at ? statement.span.end : 0;
            REQUIRE(at == function.body.end);
        }
    }
}
