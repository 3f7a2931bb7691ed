// Units, items and scripted destructibles: the statements that create them follow their records.
#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/text.h"
#include "formats/map_lists.h"
#include "save/script/former_types.h"
#include "save/script/statements.h"
#include "save/script/work.h"

namespace farsight {
namespace {

struct ObjectEdit {
    const LinkedObject* before = nullptr; // null for a new object
    const Placement* after = nullptr;     // null for a deleted one
};

std::span<const Region> regions_then(const ScriptLink& link) {
    const auto* file = link.content.find<RegionFile>();
    return file ? std::span(file->list) : std::span<const Region>();
}

// Whether the game could tell the two apart. Objects ride on the ground whenever it is sculpted.
bool same_to_script(const Placement& before, const Placement& after) {
    if (before == after) return true;
    Placement levelled = after;
    if (after.kind == PlacementKind::unit || !(after.flags & Placement::fixed_z_flag))
        levelled.position.z = before.position.z;
    if (before == levelled) return true;
    // A value that is not a number differs even from itself.
    const PlacementLayout layout{.version = 13, .has_skins = true};
    const auto write = after.kind == PlacementKind::unit ? write_units : write_doodads;
    return write(layout, {before}) == write(layout, {levelled});
}

// Both lists are in the order of their ids. `also` picks among the objects that have not changed.
template <class Also>
std::vector<ObjectEdit> object_edits(const Document& map, const ScriptLink& link, Also also) {
    std::vector<ObjectEdit> edits;
    const auto note = [&](const LinkedObject* before, const Placement* after) {
        if (before && is_start_location(before->record)) before = nullptr;
        if (after && is_start_location(*after)) after = nullptr;
        if (before && after ? !same_to_script(before->record, *after) || also(*before) : before || after)
            edits.push_back({before, after});
    };
    auto linked = link.objects.begin();
    for (const Placement& placement : map.placements) {
        for (; linked != link.objects.end() && linked->record.id < placement.id; ++linked) note(&*linked, nullptr);
        if (linked != link.objects.end() && linked->record.id == placement.id) {
            note(&*linked++, &placement);
        } else if (placement.kind == PlacementKind::unit ||
                   (placement.kind == PlacementKind::doodad && needs_statement(placement, *link.script))) {
            note(nullptr, &placement);
        }
    }
    for (; linked != link.objects.end(); ++linked) note(&*linked, nullptr);
    return edits;
}

// A destination that is written as numbers does not follow its region by itself.
bool waygate_differs(const MapScript& script, const ScriptCreation& creation, const ObjectStatements& was,
                     const ObjectStatements& is) {
    const auto names_region = [&](const FieldStatement& entry) {
        return entry.field == ScriptField::waygate && script.mentions(entry.span, "GetRectCenterX");
    };
    const bool leads = !is.field(ScriptField::waygate, {}).empty();
    if (was.field(ScriptField::waygate, {}).empty() == leads) return true;
    return leads && (was.record().unit.waygate != is.record().unit.waygate ||
                     (was.destination() != is.destination() && std::ranges::none_of(creation.fields, names_region)));
}

// A unit's statements also change with its type's object data, and a waygate's with its region. `former` is what
// with_former_types() gives.
std::vector<ObjectEdit> edits_to_follow(const Document& map, const ScriptLink& link,
                                        const std::optional<Document>& former) {
    const ScriptStyle style;
    return object_edits(map, link, [&](const LinkedObject& object) {
        const Placement& record = object.record;
        if (record.kind != PlacementKind::unit || (!former && record.unit.waygate < 0)) return false;
        const ObjectStatements was(former ? *former : map, style, record, regions_then(link));
        const ObjectStatements is(map, style, record, map.regions());
        for (const ScriptField field : {ScriptField::gold, ScriptField::colour}) {
            if (was.field(field, {}) != is.field(field, {})) return true;
        }
        if (object.creation) return waygate_differs(link.script->code, *object.creation, was, is);
        return is.destination() && was.traits().waygate != is.traits().waygate;
    });
}

bool is_table_function(const ScriptFunction& function) {
    return function.name.starts_with("ItemTable");
}

constexpr int field_count = static_cast<int>(ScriptField::unknown);

class ObjectPatcher {
public:
    explicit ObjectPatcher(ScriptWork& work)
        : work_(work),
          map_(work.map),
          patch_(work.patch),
          style_(work.style()),
          script_(*work.link.script),
          former_(with_former_types(work.map, work.link)) {
        const auto skinned = [](const ScriptCreation& creation) { return creation.form->takes('k'); };
        writes_skins_ = std::ranges::any_of(script_.creations, skinned);
    }

    void run() {
        std::vector<ObjectEdit> edits = edits_to_follow(map_, work_.link, former_);
        drop_those_made_already(edits);
        for (const ObjectEdit& edit : edits) follow(edit);
        for (auto& [order, leaf] : leaves_) write_leaf(leaf);
        for (const auto& [function, releases] : released_) {
            if (!is_table_function(*function) && patch_.mentions(function->name) == releases + 1)
                patch_.remove(function->span);
        }
        add_proof();
    }

private:
    // A function that new objects go into.
    struct Leaf {
        std::string name;
        ScriptRole role = ScriptRole::unit;
        int player = 0;
        bool buildings = false;
        std::vector<const Placement*> objects;
    };
    // Where statements are being written: a function of the script, or else a new one.
    struct Site {
        const ScriptFunction* function = nullptr;
        std::vector<std::pair<std::string, ScriptLines>>* helpers = nullptr; // that a new function needs above it
        ScriptWork::Slot runs_at;
    };

    ObjectStatements now(const Placement& record) const { return {map_, style_, record, map_.regions()}; }

    void leave_out(const Placement& record, std::string_view cause) {
        work_.left_out.push_back(fmt::format("{}: {}", describe_object(map_, record), cause));
    }

    // A script that was replaced, as by a merge, may create the edited objects already.
    void drop_those_made_already(std::vector<ObjectEdit>& edits) const {
        std::unordered_set<const ScriptCreation*> taken;
        for (const LinkedObject& object : work_.link.objects) taken.insert(object.creation);
        std::vector<const ScriptCreation*> spare;
        for (const ScriptCreation& creation : script_.creations) {
            if (!taken.contains(&creation)) spare.push_back(&creation);
        }
        std::vector<const Placement*> loose;
        for (const ObjectEdit& edit : edits) {
            if (edit.after && !(edit.before && edit.before->creation)) loose.push_back(edit.after);
        }
        const std::vector<const ScriptCreation*> bound = bind_creations(loose, spare, has_twelve_players(map_));
        std::unordered_set<const Placement*> made;
        for (std::size_t i = 0; i < loose.size(); ++i) {
            if (bound[i]) made.insert(loose[i]);
        }
        std::erase_if(edits, [&](const ObjectEdit& edit) { return made.contains(edit.after); });
    }

    void follow(const ObjectEdit& edit) {
        const ScriptCreation* creation = edit.before ? edit.before->creation : nullptr;
        const auto from_file = [&](const Placement& record) {
            return !creation && record.kind == PlacementKind::doodad && (record.flags & not_scripted_flag) != 0;
        };
        if (edit.before && !creation && !from_file(edit.before->record)) {
            return leave_out(edit.after ? *edit.after : edit.before->record,
                             fmt::format("no statement that creates it was found in {}, so its {} not reach the game",
                                         script_.file, edit.after ? "changes do" : "deletion does"));
        }
        const std::optional<ScriptRole> role =
            edit.after && !from_file(*edit.after) ? traits_of(map_, *edit.after).role : std::nullopt;
        if (role && !can_write(*edit.after, edit.before)) return;
        if (role == ScriptRole::destructible) name_lost_shape(*edit.after, creation ? &edit.before->record : nullptr);
        if (creation && role == creation->form->role) return change(*edit.before, *edit.after);
        if (creation) remove(*creation);
        if (role) add(*edit.after);
    }

    void name_lost_shape(const Placement& record, const Placement* before) {
        const auto shape = [](const Placement& of) { return std::tuple(of.scale, of.roll, of.pitch); };
        const bool plain = shape(record) == std::tuple(vec3(record.scale.x), 0.0f, 0.0f);
        if (!plain && (!before || shape(*before) != shape(record)))
            leave_out(record, "the script creates it, and can give it only one scale, that of X, and no tilt");
    }

    bool can_write(const Placement& record, const LinkedObject* before) {
        if (!(glm::length(vec2(record.position)) < 1e7f)) {
            leave_out(record, "its position is out of range");
            return false;
        }
        const bool grouped = is_random_type(record.type) && record.unit.random_mode == 1;
        if (!grouped || (before && is_random_type(before->record.type)) ||
            patch_.mentions(fmt::format("gg_rg_{:03}", record.unit.random_table)) > 0) {
            return true;
        }
        leave_out(record, "the script lacks the random group that it is drawn from, so the game will not get it");
        return false;
    }

    // The editor's own locals hold nothing from one object to the next. In other code they may.
    std::string variable(const Site& site, std::string_view type, std::string_view usual) {
        if (!site.function) return std::string(usual);
        const auto [entry, fresh] = variables_.try_emplace({site.function, std::string(usual)}, usual);
        if (!fresh) return entry->second;
        const auto declares = [&](const ScriptStatement& statement) {
            return statement.kind == ScriptStatement::Kind::local && statement.target == usual &&
                   (style_.is_lua() || statement.type == type);
        };
        if (!is_generated_creator(*site.function) ||
            std::ranges::none_of(script_.code.statements(*site.function), declares))
            entry->second = patch_.add_local(*site.function, type, fmt::format("placed_{}", usual));
        return entry->second;
    }

    std::string object_variable(const Site& site, ScriptRole role) {
        return role == ScriptRole::unit ? variable(site, "unit", "u") : variable(site, "destructable", "d");
    }

    std::string drawn_variable(const Site& site, ScriptRole role) {
        return variable(site, "integer", role == ScriptRole::item ? "itemID" : "unitID");
    }

    std::string drop_function(const Site& site, const ObjectStatements& object) {
        const Placement& record = object.record();
        if (record.item_table >= 0) {
            // The editor writes the tables' functions above all that use them.
            const std::string name = fmt::format("ItemTable{:06}_DropItems", record.item_table);
            const ScriptFunction* table = script_.code.function(name);
            const ScriptFunction* user = site.function ? site.function : work_.running("CreateAllUnits");
            if (table && user && table->span.begin < user->span.begin) return name;
        }
        const char* kind = object.traits().is_unit() ? "Unit" : "Doodad";
        std::string name =
            patch_.unused_name(fmt::format("{}{:06}_DropItems", kind, static_cast<u32>(record.creation_number)));
        if (site.function) {
            patch_.add_function(*site.function, name, object.drop_function());
        } else {
            site.helpers->emplace_back(name, object.drop_function());
        }
        return name;
    }

    // Empty unless the script has created the region by then.
    std::string region_variable(const Site& site, i32 number) const {
        const auto found = work_.region_variables.find(number);
        const bool ready =
            found != work_.region_variables.end() && found->second.moment <= work_.moment_of(site.runs_at);
        return ready ? found->second.name : std::string();
    }

    // Declares only what the statements use.
    ScriptLines field_lines(const Site& site, const ObjectStatements& object, ScriptField field,
                            StatementNames& names) {
        if (field != ScriptField::orders && object.field(field, {}).empty()) return {};
        const std::vector<std::string> orders =
            field == ScriptField::orders ? orders_for(object) : std::vector<std::string>();
        if (field == ScriptField::orders && orders.empty()) return {};
        if (names.object.empty()) names.object = object_variable(site, *object.traits().role);
        if (field == ScriptField::life) names.life = variable(site, "real", "life");
        if (field == ScriptField::waygate) names.region = region_variable(site, object.record().unit.waygate);
        if (field == ScriptField::drops) {
            names.trigger = variable(site, "trigger", "t");
            names.drop_function = drop_function(site, object);
        }
        ScriptLines lines = object.field(field, names);
        for (const std::string& order : orders)
            lines.push_back(style_.run("IssueImmediateOrder", {names.object, style_.string(order)}));
        return lines;
    }

    // What a record says of its abilities, apart from the levels.
    static std::vector<std::pair<FourCC, i32>> switches_of(const ObjectStatements& object) {
        std::vector<std::pair<FourCC, i32>> switches;
        if (!object.traits().is_unit()) return switches;
        for (const UnitAbility& ability : object.record().unit.abilities) {
            if (ability.autocast != 0 || !object.traits().hero) switches.emplace_back(ability.type, ability.autocast);
        }
        return switches;
    }

    // The orders' words are in the game's tables of abilities. A copy can take its original's.
    std::vector<std::string> orders_for(const ObjectStatements& object) {
        const Placement& record = object.record();
        if (switches_of(object).empty()) return {};
        for (const LinkedObject& other : work_.link.objects) {
            if (other.creation && other.record.type == record.type &&
                switches_of(now(other.record)) == switches_of(object))
                return other.creation->orders;
        }
        leave_out(record, "its abilities will not be switched on or off as set, because their orders are not known");
        return {};
    }

    void remove(const ScriptCreation& creation) {
        ++removed_;
        if (creation.drop_function) ++released_[creation.drop_function];
        for (const FieldStatement& entry : creation.fields) patch_.remove(entry.span);
        // Whatever else reads a shared variable must not find the object before this one there.
        const bool declares = creation.statement.kind == ScriptStatement::Kind::local;
        if (declares || (creation.used_elsewhere && !creation.own_variable))
            return patch_.replace(creation.statement.value, style_.null());
        patch_.remove(creation.statement.span);
        if (!creation.draw) return;
        for (const TokenSpan statement : creation.draw->statements) patch_.remove(statement);
        patch_.remove(creation.draw->opening);
        patch_.remove(creation.draw->closing);
    }

    bool field_differs(const ScriptCreation& creation, ScriptField field, const ObjectStatements& was,
                       const ObjectStatements& is) const {
        if (field == ScriptField::waygate) return waygate_differs(script_.code, creation, was, is);
        if (field == ScriptField::orders) return switches_of(was) != switches_of(is);
        if (field == ScriptField::drops)
            return was.drops() != is.drops() || has_drops(was.record()) != has_drops(is.record());
        return was.field(field, {}) != is.field(field, {});
    }

    // A drop function that serves this object alone keeps its name and its place. False if there is none.
    bool rewrite_drop_function(const ScriptCreation& creation, const ObjectStatements& is) {
        const ScriptFunction* function = creation.drop_function;
        if (!function || is_table_function(*function) || patch_.mentions(function->name) != 2) return false;
        if (is.record().item_table >= 0 || !has_drops(is.record())) return false;
        const std::string text = style_.join(style_.function(function->name, is.drop_function()));
        patch_.replace(function->span, std::string(trim(text)));
        return true;
    }

    // Returns the object's last statement.
    TokenSpan change_fields(const ScriptCreation& creation, const ObjectStatements& was, const ObjectStatements& is,
                            StatementNames& names) {
        const ScriptFunction* function = creation.statement.function;
        const Site site{.function = function, .runs_at = {function, creation.statement.span}};
        TokenSpan anchor = creation.statement.span;
        for (int index = 0; index <= field_count; ++index) {
            const auto field = static_cast<ScriptField>(index);
            bool differs = index < field_count && field_differs(creation, field, was, is);
            if (differs && field == ScriptField::drops) differs = !rewrite_drop_function(creation, is);
            for (const FieldStatement& entry : creation.fields) {
                if (entry.field != field) continue;
                if (entry.span.begin > anchor.begin) anchor = entry.span;
                if (differs) patch_.remove(entry.span);
            }
            if (!differs) continue;
            if (field == ScriptField::drops && creation.drop_function) ++released_[creation.drop_function];
            patch_.insert_after(anchor, field_lines(site, is, field, names));
        }
        return anchor;
    }

    void change_draw(const ScriptCreation& creation, const ObjectStatements& is, const StatementNames& names,
                     TokenSpan last) {
        ScriptLines lines = is.draw(names);
        if (!creation.draw) {
            lines.push_back(is.guard(names));
            patch_.insert_before(creation.statement.span, lines);
            return patch_.insert_after(last, {style_.close_if()});
        }
        for (const TokenSpan statement : creation.draw->statements) patch_.remove(statement);
        patch_.insert_before(creation.draw->opening, lines);
        if (!lines.empty()) return;
        patch_.remove(creation.draw->opening);
        patch_.remove(creation.draw->closing);
    }

    void change_call(const ScriptCreation& creation, const ObjectStatements& was, const ObjectStatements& is,
                     const StatementNames& names) {
        const CreationForm& old = *creation.form;
        const bool skins = old.takes('t') ? old.takes('k') : writes_skins_;
        const CreationForm& form = &was.form(skins) == &is.form(skins) ? old : is.form(skins);
        const bool gains_variable = creation.variable().empty() && !names.object.empty();
        std::vector<std::string> arguments;
        for (const char letter : form.arguments) {
            const std::size_t place = old.arguments.find(letter);
            const bool kept = old.takes(letter) && was.argument(letter, names) == is.argument(letter, names);
            arguments.push_back(kept ? std::string(script_.code.text_of(creation.call.arguments[place]))
                                     : is.argument(letter, names));
            if (&form == &old && !gains_variable) patch_.replace(creation.call.arguments[place], arguments.back());
        }
        if (gains_variable) {
            patch_.replace(creation.statement.span, style_.set(names.object, style_.call(form.name, arguments)));
        } else if (&form != &old) {
            patch_.replace(creation.call.span, style_.call(form.name, arguments));
        }
    }

    void change(const LinkedObject& before, const Placement& after) {
        const ScriptCreation& creation = *before.creation;
        const ObjectStatements was(former_ ? *former_ : map_, style_, before.record, regions_then(work_.link),
                                   creation.form->role);
        const ObjectStatements is = now(after);
        StatementNames names{.object = std::string(creation.variable())};
        if (creation.draw) {
            names.drawn = creation.draw->variable;
        } else if (is_random_type(after.type)) {
            names.drawn = drawn_variable({creation.statement.function}, creation.form->role);
        }
        const TokenSpan last = change_fields(creation, was, is, names);
        if (was.draw(names) != is.draw(names)) change_draw(creation, is, names, last);
        change_call(creation, was, is, names);
        written_.push_back(&after);
    }

    void add(const Placement& record) {
        const ObjectTraits traits = traits_of(map_, record);
        Leaf wanted{.role = *traits.role, .buildings = traits.building};
        if (traits.is_unit()) wanted.player = player_number(record.owner, has_twelve_players(map_));
        const char* const kind = traits.building ? "Buildings" : "Units";
        if (!traits.is_unit()) {
            wanted.name = traits.role == ScriptRole::item ? "CreateAllItems" : "CreateAllDestructables";
        } else if (wanted.player == hostile_team || wanted.player == passive_team) {
            wanted.name = fmt::format("CreateNeutral{}{}", wanted.player == hostile_team ? "Hostile" : "Passive",
                                      traits.building ? kind : "");
        } else {
            wanted.name = fmt::format("Create{}ForPlayer{}", kind, wanted.player);
        }
        // Destructibles, items, buildings and units come in that order, since each must find its place free.
        const std::tuple order(-static_cast<int>(wanted.role), !wanted.buildings, wanted.player);
        leaves_.try_emplace(order, std::move(wanted)).first->second.objects.push_back(&record);
        written_.push_back(&record);
        ++added_;
    }

    ScriptLines block(const Site& site, const Placement& record, bool player_in_p) {
        const ObjectStatements object = now(record);
        const ScriptRole role = *object.traits().role;
        StatementNames names{.object = script_.waiting_name(record, role)};
        if (names.object.empty() && role != ScriptRole::item) names.object = object_variable(site, role);
        if (is_random_type(record.type)) names.drawn = drawn_variable(site, role);
        const CreationForm& form = object.form(writes_skins_);
        std::vector<std::string> arguments;
        for (const char letter : form.arguments)
            arguments.push_back(letter == 'p' && player_in_p ? "p" : object.argument(letter, names));
        const std::string call = style_.call(form.name, arguments);
        ScriptLines lines{names.object.empty() ? style_.discard(call) : style_.set(names.object, call)};
        for (int field = 0; field < field_count; ++field)
            append_lines(lines, field_lines(site, object, static_cast<ScriptField>(field), names));

        ScriptLines drawn = object.draw(names);
        if (drawn.empty()) return lines;
        drawn.push_back(object.guard(names));
        append_lines(drawn, lines, 1);
        drawn.push_back(style_.close_if());
        return drawn;
    }

    ScriptLines usual_locals(const Leaf& leaf) const {
        if (leaf.role == ScriptRole::item) return {style_.local("integer", "itemID"), ""};
        ScriptLines lines{style_.local("destructable", "d")};
        if (leaf.role == ScriptRole::unit) {
            lines = {style_.local("player", "p", player_expression(leaf.player)), style_.local("unit", "u"),
                     style_.local("integer", "unitID")};
        }
        append_lines(lines, {style_.local("trigger", "t"), style_.local("real", "life"), ""});
        return lines;
    }

    ScriptWork::Slot slot_for_new(const Leaf& leaf) const {
        const ScriptFunction* caller = nullptr;
        if (leaf.role == ScriptRole::unit && !leaf.name.starts_with("CreateNeutral"))
            caller = work_.running(leaf.buildings ? "CreatePlayerBuildings" : "CreatePlayerUnits");
        if (leaf.role == ScriptRole::unit && !caller) caller = work_.running("CreateAllUnits");
        if (caller) return work_.slot_in(*caller, leaf.buildings && caller->name == "CreateAllUnits");
        return work_.slot_before(
            {leaf.role == ScriptRole::destructible ? "CreateAllItems" : "", "CreateAllUnits", "InitBlizzard"});
    }

    void write_leaf(const Leaf& leaf) {
        if (const ScriptFunction* function = work_.running(leaf.name)) {
            PlayerVariables players(script_.code, has_twelve_players(map_));
            for (const ScriptStatement& statement : script_.code.statements(*function)) players.pass(statement);
            const Site site{.function = function, .runs_at = {function}};
            for (const Placement* record : leaf.objects)
                patch_.append_to(*function, block(site, *record, players.held_by("p") == leaf.player));
            return;
        }
        const ScriptWork::Slot slot = slot_for_new(leaf);
        std::vector<std::pair<std::string, ScriptLines>> helpers;
        ScriptLines body = usual_locals(leaf);
        for (const Placement* record : leaf.objects)
            append_lines(body, block({.helpers = &helpers, .runs_at = slot}, *record, true));
        for (const auto& [name, lines] : helpers) patch_.add_function(*slot.function, name, lines);
        work_.add_call(slot, leaf.name, body);
    }

    // The patched script must create as many objects as was meant, and each written one as its record has it.
    void add_proof() {
        const std::size_t count = script_.creations.size() + added_ - removed_;
        work_.proofs.emplace_back([&map = map_, written = written_, count](const MapScript& patched) {
            const std::vector<ScriptCreation> creations = find_creations(patched, has_twelve_players(map));
            if (creations.size() != count) fail("it would create {} objects instead of {}", creations.size(), count);
            std::vector<const ScriptCreation*> all;
            for (const ScriptCreation& creation : creations) all.push_back(&creation);
            const std::vector<const ScriptCreation*> bound = bind_creations(written, all, has_twelve_players(map));
            for (std::size_t i = 0; i < written.size(); ++i) {
                if (!bound[i]) fail("it would not create {}", describe_object(map, *written[i]));
            }
        });
    }

    ScriptWork& work_;
    const Document& map_;
    ScriptPatch& patch_;
    const ScriptStyle& style_;
    const ReadScript& script_;
    std::optional<Document> former_;
    bool writes_skins_ = false;
    std::map<std::tuple<int, bool, int>, Leaf> leaves_;
    std::map<std::pair<const ScriptFunction*, std::string>, std::string> variables_;
    std::map<const ScriptFunction*, int> released_; // drop functions, by how many objects no longer use them
    std::vector<const Placement*> written_;
    std::size_t added_ = 0;
    std::size_t removed_ = 0;
};

std::string changed_objects(const Document& map, const ScriptLink& link) {
    const std::vector<ObjectEdit> edits = edits_to_follow(map, link, with_former_types(map, link));
    if (edits.size() != 1) return edits.empty() ? "" : fmt::format("{} objects", edits.size());
    return describe_object(map, edits[0].after ? *edits[0].after : edits[0].before->record);
}

} // namespace

const ScriptFollower object_follower{changed_objects, [](ScriptWork& work) { ObjectPatcher(work).run(); }};

} // namespace farsight
