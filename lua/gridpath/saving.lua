-- The Lua layer's part in saving and restoring a world: known values, teams and scripts.
local behaviours = require "gridpath.behaviours"
local check = require "gridpath.check"
local core = require "gridpath.core"
local format1 = require "gridpath.format1"
local scripts = require "gridpath.scripts"
local way_to = require "gridpath.way_to"

local saving = {}

local CALL, STATE = core.keys.call, core.keys.state
local functions, tables = scripts.functions, scripts.tables
local MOST_ARGUMENTS = 1e6

---The root of the graph of Lua values that is saved. The core adds `agents`.
---@class gridpath.SavedRoot
---@field extra any
---@field teams table<integer, any> by their numbers
---@field outcomes table<integer, string>
---@field asking gridpath.Agent[]
---@field starting gridpath.Agent[] whose scripts are due at the next tick, and await no order
---@field options table<function, string>? the options that each script of table states had

---The values that are not data, by their names, with the ready behaviours.
---@param known table?
---@return table<string, any>
local function all_known(known)
  local all = {}
  for name, value in pairs(check.optional(known, "known", "table") or {}) do
    all[check.type(name, "a name in known", "string")] = value
  end
  for name, behaviour in pairs(behaviours) do
    all["gridpath." .. name] = tables[behaviour] and behaviour or nil
  end
  return all
end

---Inverts `known`. Of several names for a value, a ready behaviour's own wins, or else the first in
---byte order, so that saves are reproducible.
---@param known table<string, any>
---@return table<any, string>
local function names_of(known)
  local names = {}
  for name, value in pairs(known) do
    local other = names[value]
    if value == value and (not other or core.precedes(name, other)) then
      names[value] = name
    end
  end
  for name, behaviour in pairs(behaviours) do
    names[behaviour] = known["gridpath." .. name] and "gridpath." .. name or names[behaviour]
  end
  return names
end

---Raises for the first agent whose script a load would start again.
---@param world gridpath.World
---@param state gridpath.WorldState
local function refuse_restarts(world, state)
  for i, agent in ipairs(world:agents()) do
    local script = state.scripts[agent]
    local kind = script and core.own(agent)[CALL].script
    local name = type(agent.name) == "string" and " (" .. core.describe(agent.name) .. ")" or ""
    if script and not (tables[kind] and type(script) == "table") then
      check.fail(
        "agent %d's script%s %s, which a load would start again; %s, or pass restart = true to save",
        i,
        name,
        tables[kind] and "has yielded inside a state"
          or functions[kind] and "has states that are functions"
          or "is a function",
        tables[kind] and "use me:wait(0) there" or "write it as states that are tables"
      )
    end
  end
end

---The options of each script of table states that is running, and whether any other is.
---@param state gridpath.WorldState
---@return table<function, string>
---@return boolean would_restart
local function survey_scripts(state)
  local options, would_restart = {}, false
  for agent, script in pairs(state.scripts) do
    local call = type(script) == "table" and script or core.own(agent)[CALL]
    local machine = tables[call.script]
    if machine then
      options[call.script] = machine.option_list
    end
    would_restart = would_restart or not machine or call ~= script
  end
  return options, would_restart
end

---@param state gridpath.WorldState
---@return gridpath.Agent[]
local function list_starting(state)
  local starting = {}
  for i = state.next_to_start, #state.starting, 2 do
    local agent, script = state.starting[i], state.starting[i + 1]
    local is_due = type(script) == "table" and script.is_due or not core.awaits(agent)
    starting[#starting + 1] = is_due and state.scripts[agent] == script and agent or nil
  end
  return starting
end

---@param world gridpath.World
---@param state gridpath.WorldState
---@param options gridpath.SaveOptions?
---@return string
function saving.save(world, state, options)
  options = check.options(options, { "known", "extra", "restart" })
  local names = names_of(all_known(options.known))
  local script_options, would_restart = survey_scripts(state)
  if not check.optional(options.restart, "restart", "boolean") and would_restart then
    refuse_restarts(world, state)
  end
  ---@type gridpath.SavedRoot
  local root = {
    extra = options.extra,
    teams = state.team_names,
    outcomes = state.outcomes,
    asking = state.asking,
    starting = list_starting(state),
    options = script_options,
  }
  local data, culprit, is_for_metatable = core.save(world, root, names)
  if not data then
    local fault = is_for_metatable and "has a metatable" or "is " .. core.describe(culprit)
    local format = "%s %s, which cannot be saved; give it a name in the option known"
    check.fail(format, way_to(culprit, world, root, names), fault)
  end
  return data
end

---@param is_valid any
local function ensure(is_valid)
  if not is_valid then
    check.fail "the save is damaged: it holds a value that is impossible or past a limit"
  end
end

---@param value any
---@return boolean
local function is_plain(value)
  return type(value) == "table" and getmetatable(value) == nil
end

---@param value any
---@return boolean
local function is_count(value)
  return type(value) == "number" and value % 1 == 0 and value >= 0 and value <= MOST_ARGUMENTS
end

---@param call gridpath.Call
---@return boolean
local function has_sound_answer(call)
  return not call.answer or is_plain(call.answer) and is_count(call.answer.n)
end

---@param call gridpath.Call
---@param known table<string, any>
local function check_call(call, known)
  ensure(is_plain(call))
  local machine = functions[call.script]
  if machine and machine.states[call.state] and type(call.my) == "table" and not call.answer then
    return
  end
  ensure(has_sound_answer(call))
  local lacks_state = (call.state or call.my) and not (machine and machine.states[call.state])
  if type(call.script) ~= "function" or lacks_state then
    local name = call.script ~= nil and names_of(known)[call.script]
    ensure(name)
    local wanted = lacks_state and "a script with the state " .. core.describe(call.state)
    check.fail("the save needs %s in known to be %s", core.describe(name), wanted or "a function")
  end
  ensure(call.state and type(call.my) == "table" or not call.state and is_count(call.count))
end

---Gives `my` the defaults of the options that its script has gained since the save.
---@param machine gridpath.Machine
---@param my table
---@param saved_list any
local function add_new_options(machine, my, saved_list)
  for name, default in pairs(machine.defaults or {}) do
    local is_old = type(saved_list) == "string"
      and saved_list:find(core.describe(tostring(name)), 1, true)
    if default and not is_old and my[name] == nil then
      my[name] = default
    end
  end
end

---Fits a call to table states, which may have changed since the save, or have been of another kind.
---@param machine gridpath.Machine
---@param call gridpath.Call
---@param root gridpath.SavedRoot
---@return boolean starts_again
local function adopt(machine, call, root)
  if call.count then
    call.my = call.my or check.settings(type(call[1]) == "table" and call[1] or nil)
    call.count, call[1] = nil, nil
  end
  if type(call.my) ~= "table" or call.stops or call.answer then
    ensure(type(call.my) == "table" and is_plain(call.stops or {}) and has_sound_answer(call))
  end
  if root.options[call.script] ~= machine.option_list then
    add_new_options(machine, call.my, root.options[call.script])
  end
  if machine.states[call.state] then
    return false
  elseif machine.prepare then
    ensure(pcall(machine.prepare, call.my))
  end
  call.state = machine.start
  return true
end

---Each agent's script, and the order in which they are due. Functions that were waiting for an order go
---first, so as to be waiting again before any other acts. Table states just wait on.
---@param root gridpath.SavedRoot
---@param agents gridpath.Agent[]
---@param owns table[] the table that each is to have
---@param known table<string, any>
---@return table<gridpath.Agent, gridpath.Call> calls
---@return table starting
local function read_scripts(root, agents, owns, known)
  local calls, starting, count, is_listed = {}, {}, 0, {}
  for _, agent in ipairs(root.starting) do
    is_listed[agent] = true
  end
  for i = 1, #agents do
    local agent, own = agents[i], owns[i]
    local call = own[CALL]
    local machine, is_due = type(call) == "table" and tables[call.script], call
    if machine then
      is_due = adopt(machine, call, root)
      if is_due or is_listed[agent] then
        call.is_due, own[STATE] = true, own[STATE] and machine.states[call.state].shown
      end
    elseif call then
      check_call(call, known)
      own[STATE] = call.state and own[STATE]
    end
    calls[agent] = call or nil
    if is_due and not is_listed[agent] then
      starting[count + 1], starting[count + 2], count = agent, call, count + 2
    end
  end
  for _, agent in ipairs(root.starting) do
    ensure(calls[agent])
    starting[count + 1], starting[count + 2], count = agent, calls[agent], count + 2
  end
  return calls, starting
end

---@param root gridpath.SavedRoot
---@return table<any, integer> teams
---@return gridpath.Agent[] asking
local function read_lists(root)
  ensure(is_plain(root) and is_plain(root.teams) and is_plain(root.outcomes))
  root.options = root.options or {}
  ensure(is_plain(root.asking) and is_plain(root.starting) and is_plain(root.options))
  local teams, asking = {}, {}
  for number, team in pairs(root.teams) do
    ensure(team == team and type(number) == "number" and number % 1 == 0)
    ensure(number > 0 and number < 2 ^ 31)
    teams[team] = number
  end
  for i, agent in ipairs(root.asking) do
    ensure(core.type(agent) == "agent")
    asking[i] = agent
  end
  return teams, asking
end

-- All that can fail is done before anything changes.
---@param world gridpath.World
---@param state gridpath.WorldState
---@param data string
---@param options gridpath.LoadOptions?
---@return any extra
function saving.restore(world, state, data, options)
  local known = all_known(check.options(options, { "known", "restart" }).known)
  local root, agents, owns, drafts, is_format_1 = core.read_values(world, data, known)
  local teams, asking = read_lists(root)
  local team_count = is_format_1 and format1.migrate(root, owns, drafts) or 0
  local calls, starting = read_scripts(root, agents, owns, known)
  local by_slot, present = {}, core.methods.world.agents(world)
  core.stage(world, data, agents, owns, drafts, by_slot, team_count)
  -- Close the scripts before the commit, which then undoes whatever their __close handlers change.
  scripts.close_all(state, present)
  while not core.commit(world, data, agents, owns, drafts, by_slot) do
    core.stage(world, data, agents, owns, drafts, by_slot, team_count)
  end
  state.agents, state.teams, state.outcomes, state.asking = by_slot, teams, root.outcomes, asking
  state.scripts, state.starting, state.next_to_start = calls, starting, 1
  state.team_names = root.teams
  return root.extra
end

return saving
