-- Runs a map script's `config` and `main` against stubs, for tests/support/script_runs.h.
-- Usage: lua5.3 run_script.lua SCRIPT.lua [with-triggers]
-- Prints a line for each object and start location, with all that was done
-- to it. Each item drop is then set off, and its draws are added. Regions, cameras and the like are `setting` lines.

local starts, objects = {}, {}
local game = {}

-- Whatever the game would define, and this file does not, is a value that allows anything and prints as its name.
local stub = {}
local function make_stub(name)
    return setmetatable({stub_name = name}, stub)
end
local function text(value)
    if type(value) == 'table' then return rawget(value, 'stub_name') or 'object' end
    return type(value) == 'number' and string.format('%.10g', value) or tostring(value)
end
local function call_text(name, ...)
    local parts = {}
    for i = 1, select('#', ...) do parts[i] = text((select(i, ...))) end
    return name .. '(' .. table.concat(parts, ',') .. ')'
end
stub.__call = function(self, first, ...)
    if type(first) == 'table' and rawget(first, 'calls') then table.insert(first.calls, call_text(self.stub_name, ...)) end
    return make_stub(first == nil and self.stub_name .. '()' or call_text(self.stub_name, first, ...))
end
stub.__index = function(self, key) return make_stub(self.stub_name .. '[' .. text(key) .. ']') end
for _, event in ipairs {'add', 'sub', 'mul', 'div', 'mod', 'unm', 'idiv', 'concat'} do
    stub['__' .. event] = function(a) return type(a) == 'table' and a or make_stub('number') end
end
stub.__lt = function() return false end
stub.__le = function() return true end

local function type_text(id)
    return type(id) == 'number' and (id == -1 and '-1' or string.pack('>I4', id):gsub('\0', '')) or text(id)
end
function game.FourCC(letters) return (string.unpack('>I4', letters)) end

game.PLAYER_NEUTRAL_AGGRESSIVE, game.bj_PLAYER_NEUTRAL_VICTIM = 24, 25
game.bj_PLAYER_NEUTRAL_EXTRA, game.PLAYER_NEUTRAL_PASSIVE = 26, 27
game.bj_MAX_PLAYERS, game.bj_MAX_PLAYER_SLOTS = 24, 28
function game.Player(number) return make_stub(text(number)) end
function game.GetUnitState() return 100 end
function game.GetDestructableLife() return 100 end
function game.Rect(left, bottom, right, top)
    return {x = (left + right) / 2, y = (bottom + top) / 2, setting = {left, bottom, right, top, 'dry'}}
end
function game.GetRectCenterX(rect) return rect.x end
function game.GetRectCenterY(rect) return rect.y end

local function create(kind, id, owner, x, y, facing, detail)
    local object = {calls = {detail}}
    object.head = table.concat({kind, type_text(id), text(owner), text(x), text(y), text(facing)}, '\t')
    table.insert(objects, object)
    return object
end
function game.CreateUnit(owner, id, x, y, facing) return create('unit', id, owner, x, y, facing) end
function game.CreateBlightedGoldmine(owner, x, y, facing) return create('unit', 'ugol', owner, x, y, facing, 'blighted') end
function game.CreateItem(id, x, y) return create('item', id, 0, x, y, 0) end
function game.BlzCreateUnitWithSkin(owner, id, x, y, facing, skin)
    return create('unit', id, owner, x, y, facing, skin ~= id and 'skin' or nil)
end
function game.BlzCreateItemWithSkin(id, x, y, skin) return create('item', id, 0, x, y, 0, skin ~= id and 'skin' or nil) end
for _, state in ipairs {'', 'Dead'} do
    local function flat(id, x, y, facing, scale, variation)
        return create('destructible', id, 0, x, y, facing, call_text(state .. 'Shape', scale, variation))
    end
    local function raised(id, x, y, z, facing, scale, variation)
        return create('destructible', id, 0, x, y, facing, call_text(state .. 'Shape', scale, variation, z))
    end
    local name = 'Create' .. state .. 'Destructable'
    game[name], game['Blz' .. name .. 'WithSkin'] = flat, flat
    game[name .. 'Z'], game['Blz' .. name .. 'ZWithSkin'] = raised, raised
end
for _, name in ipairs {'SelectHeroSkill', 'UnitAddItemToSlotById'} do
    game[name] = function(unit, id, ...) table.insert(unit.calls, call_text(name, type_text(id), ...)) end
end

local chances, draws_row = {}, false
function game.RandomDistReset() chances, draws_row = {}, false end
function game.RandomDistAddItem(id, percent)
    draws_row = draws_row or id == 0
    table.insert(chances, type_text(id) .. ':' .. percent)
end
function game.RandomDistChoose()
    -- A random group draws the number of a row, and gets its first.
    if draws_row then return 0 end
    return make_stub('{' .. table.concat(chances, ',') .. '}')
end

local dying
function game.CreateTrigger() return {actions = {}} end
function game.TriggerAddAction(trigger, action)
    if type(action) == 'function' and trigger.actions then table.insert(trigger.actions, action) end
end
function game.TriggerRegisterDeathEvent(trigger, object) object.on_death = trigger end
function game.TriggerRegisterUnitEvent(trigger, unit, event)
    if unit and text(event) == 'EVENT_UNIT_DEATH' and not rawget(unit, 'on_death') then unit.on_death = trigger end
end
function game.GetTriggerUnit() return dying end
function game.GetChangingUnit() return nil end
function game.IsUnitHidden() return false end
function game.UnitDropItem(_, item) table.insert(dying.calls, call_text('Drop', item)) end
game.WidgetDropItem = game.UnitDropItem

-- Regions, cameras, the air and the lobby, each as the last call left it.
local settings, unnamed_weather = {}, {}
function game.AddWeatherEffect(rect, id)
    if rawget(rect, 'setting') then
        rect.setting[5] = type_text(id)
        unnamed_weather[rect] = type_text(id)
    end
    return make_stub('weather')
end
function game.CreateCameraSetup() return {setting = {}} end
function game.CameraSetupSetDestPosition(camera, x, y) camera.setting[1], camera.setting[2] = x, y end
function game.CameraSetupSetField(camera, field, value)
    local place = ({CAMERA_FIELD_ROTATION = 3, CAMERA_FIELD_TARGET_DISTANCE = 4, CAMERA_FIELD_FIELD_OF_VIEW = 5})[text(field)]
    if place then camera.setting[place] = value end
end
function game.GetCameraMargin(side) return (text(side):find('LEFT') or text(side):find('RIGHT')) and 512 or 256 end
function game.SetCameraBounds(left, bottom, right, top) settings.bounds = {left, bottom, right, top} end
function game.SetTerrainFogEx(style, from, to) settings.fog = {style, from, to} end
function game.SetWaterBaseColor(red, green, blue) settings.water = {red, green, blue} end
for name, word in pairs {SetPlayerRacePreference = 'race', SetPlayerController = 'controller', SetPlayerTeam = 'team'} do
    game[name] = function(player, value) settings[word .. ' ' .. text(player)] = {value} end
end

function game.DefineStartLocation(index, x, y) starts[index + 1] = {x = x, y = y} end
function game.SetPlayerStartLocation(player, index) starts[index + 1].player = text(player) end
function game.SetPlayers(count) game.player_count = count end
function game.ConditionalTriggerExecute(trigger)
    if arg[2] == 'with-triggers' then
        for _, action in ipairs(trigger.actions) do action() end
    end
end
function game.MeleeStartingUnits() print('melee') end

-- What the script names in lower case and never sets is nil, as it would be in the game.
local world = setmetatable({}, {
    __index = function(_, name)
        if game[name] ~= nil then return game[name] end
        if _G[name] ~= nil then return _G[name] end
        if name:match('^[A-Z]...') or (name:match('^bj_') and name ~= 'bj_lastDyingWidget') then return make_stub(name) end
    end,
})
world._G = world
world.print = function() end

-- Past its objects, a compiled script goes on into code that needs the real game. It is stopped there, and the test
-- finds out from the objects whether that was too early.
local function run(name, action)
    local budget = 0
    debug.sethook(function()
        budget = budget + 1
        if budget > 200 then error('runs on') end
    end, '', 10000)
    local finished, cause = pcall(action)
    debug.sethook()
    if not finished then print('stopped\t' .. name .. ': ' .. text(cause):gsub('%s', ' ')) end
end

local script = assert(loadfile(arg[1], 't', world))
run('loading', script)
run('config', function() world.config() end)
run('main', function() world.main() end)

print('players\t' .. text(game.player_count))
for _, start in ipairs(starts) do
    print(table.concat({'start', 'sloc', tostring(start.player), text(start.x), text(start.y), '0', ''}, '\t'))
end
local names = {}
for name, value in pairs(world) do
    if type(value) == 'table' and rawget(value, 'head') and name:match('^gg_') then names[value] = name end
    if type(value) == 'table' and rawget(value, 'setting') then settings[name], unnamed_weather[value] = value.setting, nil end
end
for _, effect in pairs(unnamed_weather) do settings['weather ' .. effect] = {} end
local lines = {}
for name, values in pairs(settings) do
    for _, value in ipairs(values) do name = name .. ' ' .. text(value == 0 and 0 or value) end
    table.insert(lines, 'setting\t' .. name)
end
table.sort(lines)
print(table.concat(lines, '\n'))
for _, object in ipairs {table.unpack(objects)} do
    dying = object
    for _, action in ipairs(object.on_death and object.on_death.actions or {}) do pcall(action) end
    print(object.head .. '\t' .. table.concat(object.calls, ' ') .. '\t' .. (names[object] or ''))
end
