-- Runs the example without skynet: a small scheduler with the few of its functions that it uses.
-- As in skynet, a call notes which task is running, and yields "SUSPEND" from wherever it is made.
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local FOLDER = arg[0]:match "^(.-)[^/]*$"

local skynet, due, now, running, is_over = {}, {}, 0, {}, false

local function schedule(task, time, ...)
  local at = #due + 1
  while at > 1 and due[at - 1].time > time do
    at = at - 1
  end
  table.insert(due, at, { task = task, time = time, count = select("#", ...), ... })
end

local function new_task(service, body, caller)
  return { thread = coroutine.create(body), service = service, caller = caller }
end

function skynet.fork(body)
  schedule(new_task(running.service, body), now)
end

function skynet.start(body)
  body()
end

function skynet.dispatch(_, handler)
  running.service.handler = handler
end

function skynet.sleep(hundredths)
  schedule(running, now + hundredths)
  coroutine.yield "SUSPEND"
end

function skynet.call(service, _, ...)
  schedule(new_task(service, service.handler, running), now, 0, running.service, ...)
  return coroutine.yield "SUSPEND"
end

function skynet.retpack(...)
  schedule(running.caller, now, ...)
end

function skynet.newservice(name)
  local service = {}
  schedule(
    new_task(service, function()
      assert(loadfile(FOLDER .. name .. ".lua"))()
      skynet.retpack(service)
    end, running),
    now
  )
  return coroutine.yield "SUSPEND"
end

function skynet.abort()
  is_over = true
end

package.loaded.skynet, package.loaded["skynet.manager"] = skynet, skynet
schedule(new_task({}, assert(loadfile(FOLDER .. "main.lua"))), 0)
while not is_over do
  local entry = assert(table.remove(due, 1), "every task is waiting")
  now, running = entry.time, entry.task
  assert(now < 6000, "the example did not end within a minute")
  assert(coroutine.resume(running.thread, unpack(entry, 1, entry.count)))
end
