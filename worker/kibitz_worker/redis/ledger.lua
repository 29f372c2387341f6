-- Every change to a ticket or a search, each as one atomic step. See ledger.py for the keys.
-- ARGV: the step's name, its arguments as JSON, then any outcomes as they are.
--
-- A full Redis refuses a script only if its first write could take memory. `submit` is meant
-- to be refused. The steps that see an accepted job to its end all begin by removing something.

local call = redis.call
local args = cjson.decode(ARGV[2])
local clock = call('TIME')
local now = clock[1] + clock[2] / 1e6

local function key(kind, name) return args.prefix .. kind .. ':' .. name end
local leases = args.prefix .. 'leases'

local function count(counts)
  for name, amount in pairs(counts) do call('HINCRBYFLOAT', args.prefix .. 'tally', name, amount) end
end

local function end_ticket(ticket)
  local record = key('ticket', ticket)
  call('HSET', record, 'state', 'ended')
  call('RPUSH', key('ended', ticket), 1)
  local ttl = call('HGET', record, 'ttl')
  call('EXPIRE', record, ttl)
  call('EXPIRE', key('ended', ticket), ttl)
end

local function drop_search(name)
  local queue, delivery = unpack(call('HMGET', key('search', name), 'queue', 'delivery'))
  call('ZREM', leases, name)
  if queue and call('ZREM', key('waiting', queue), name) == 1 then
    call('LREM', args.rq_queues[queue], 1, delivery)
    call('DEL', args.rq_job .. delivery)
  end
  call('DEL', key('search', name), key('tickets', name))
end

local function finish(name, outcome)
  local tickets = call('HGETALL', key('tickets', name))
  drop_search(name)
  for i = 1, #tickets, 2 do
    local record = key('ticket', tickets[i])
    if call('EXISTS', record) == 1 then
      call('HSET', record, 'outcome:' .. name, outcome)
      if call('HINCRBY', record, 'left', -tickets[i + 1]) == 0 then end_ticket(tickets[i]) end
    end
  end
end

-- The searches for the caller to put into RQ, each with its queue, time limit and RQ job id.
local deliveries = {}

local function enqueue(name)
  local record = key('search', name)
  local delivery = args.nonce .. '-' .. #deliveries
  call('HDEL', record, 'solver', 'progress')
  call('HSET', record, 'delivery', delivery)
  local queue, limit = unpack(call('HMGET', record, 'queue', 'time_limit_ms'))
  call('ZADD', key('waiting', queue), now, name)
  deliveries[#deliveries + 1] = {name, queue, limit, delivery}
end

local function read(ticket)
  local record = key('ticket', ticket)
  if call('HGET', record, 'state') == 'ended' then return call('HGETALL', record) end
  local state, left, total, search = unpack(call('HMGET', record, 'state', 'left', 'total', 'only'))
  if not state then return {} end
  if not search then return {'state', state, 'left', left, 'total', total} end
  local solver, progress = unpack(call('HMGET', key('search', search), 'solver', 'progress'))
  return {'state', solver and 'running' or 'queued', 'progress', progress or '{}'}
end

local steps = {}

function steps.submit()
  local new = 0
  for _, search in ipairs(args.searches) do
    local holders = call('HLEN', key('tickets', search.name))
    if holders >= args.max_tickets then return false end
    if holders == 0 then new = new + 1 end
  end
  if new > 0 and call('ZCARD', key('waiting', args.queue)) + new > args.max_depth then
    return false
  end
  local record = key('ticket', args.ticket)
  call('HSET', record, 'state', 'queued', 'slots', cjson.encode(args.slots), 'ttl', args.ttl,
    'total', #args.slots, 'left', #args.slots - #args.known)
  if not args.batch then call('HSET', record, 'only', args.slots[1]) end
  for i, slot in ipairs(args.known) do call('HSET', record, 'outcome:' .. slot, ARGV[2 + i]) end
  for _, search in ipairs(args.searches) do
    local name = search.name
    call('HSET', key('tickets', name), args.ticket, search.items)
    if call('EXISTS', key('search', name)) == 0 then
      call('HSET', key('search', name), 'question', search.question, 'queue', args.queue,
        'time_limit_ms', search.time_limit_ms, 'request_id', args.request_id, 'tries', 0)
      enqueue(name)
    elseif call('HEXISTS', key('search', name), 'solver') == 1 then
      call('HSET', record, 'state', 'running')
    end
  end
  return deliveries
end

function steps.read() return read(args.ticket) end

function steps.cancel()
  local record = key('ticket', args.ticket)
  local state, slots = unpack(call('HMGET', record, 'state', 'slots'))
  if state and state ~= 'ended' then
    for _, name in ipairs(cjson.decode(slots)) do
      local holders = key('tickets', name)
      if call('HDEL', holders, args.ticket) == 1 and call('HLEN', holders) == 0 then
        drop_search(name)
      end
    end
    end_ticket(args.ticket)
  end
  local fields = read(args.ticket)
  if args.forget then call('DEL', record, key('ended', args.ticket)) end
  return fields
end

function steps.claim()
  local record = key('search', args.search)
  local queue, question, request_id = unpack(call('HMGET', record, 'queue', 'question', 'request_id'))
  local since = queue and call('ZSCORE', key('waiting', queue), args.search)
  if not since then return false end
  call('ZREM', key('waiting', queue), args.search)
  call('ZADD', leases, now + args.lease_s, args.search)
  call('HSET', record, 'solver', args.solver)
  call('HINCRBY', record, 'tries', 1)
  for _, ticket in ipairs(call('HKEYS', key('tickets', args.search))) do
    local held = key('ticket', ticket)
    if call('EXISTS', held) == 1 then call('HSET', held, 'state', 'running') end
  end
  return {question, request_id, queue, tostring(now - since)}
end

local function is_held()
  return call('HGET', key('search', args.search), 'solver') == args.solver
end

function steps.renew()
  if not is_held() then return 0 end
  call('ZREM', leases, args.search)
  call('ZADD', leases, now + args.lease_s, args.search)
  call('HSET', key('search', args.search), 'progress', args.progress)
  return 1
end

-- With an outcome the search ends, whoever holds it now. Without, its solver hands it back.
function steps.release()
  if ARGV[3] then
    finish(args.search, ARGV[3])
  elseif is_held() then
    call('ZREM', leases, args.search)
    call('HINCRBY', key('search', args.search), 'tries', -1)
    enqueue(args.search)
  end
  count(args.counts)
  return deliveries
end

-- A search can wait without being in RQ if a process died just as it put it in or took it out.
local function redeliver_lost(queue, rq_queue)
  local waiting = key('waiting', queue)
  if call('ZCARD', waiting) <= call('LLEN', rq_queue) then return end
  local present = {}
  for _, delivery in ipairs(call('LRANGE', rq_queue, 0, -1)) do present[delivery] = true end
  for _, name in ipairs(call('ZRANGEBYSCORE', waiting, '-inf', now - args.lease_s)) do
    local delivery = call('HGET', key('search', name), 'delivery')
    if not delivery then
      call('ZREM', waiting, name)
    elseif not present[delivery] then
      enqueue(name)
    end
  end
end

function steps.rescue()
  for _, name in ipairs(call('ZRANGEBYSCORE', leases, '-inf', now)) do
    call('ZREM', leases, name)
    local tries = tonumber(call('HGET', key('search', name), 'tries'))
    count({[args.lost_counter] = 1})
    if tries and tries < args.max_tries then enqueue(name) else finish(name, ARGV[3]) end
  end
  for queue, rq_queue in pairs(args.rq_queues) do redeliver_lost(queue, rq_queue) end
  return deliveries
end

function steps.check_in()
  local workers = args.prefix .. 'workers'
  call('ZADD', workers, now + args.lease_s, args.worker)
  call('ZREMRANGEBYSCORE', workers, '-inf', now)
end

function steps.workers()
  -- This write shows whether Redis would take a job.
  call('SET', args.prefix .. 'probe', 1, 'EX', 10)
  return call('ZRANGEBYSCORE', args.prefix .. 'workers', now, '+inf')
end

return steps[ARGV[1]]()
