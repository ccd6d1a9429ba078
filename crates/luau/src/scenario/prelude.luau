-- The words of a test that take functions or compare values.
local helpers = ...
local step, line, miss, refuse = helpers.step, helpers.line, helpers.miss, helpers.refuse

-- Made for each run, since sealing freezes whatever tables are here before it.
local watchers, unfinished
local is_watching = false

local function show(value, depth)
    if type(value) == "string" then
        return `"{value}"`
    elseif type(value) == "number" then
        return tostring(math.round(value * 1e4) / 1e4)
    elseif type(value) == "vector" then
        return `{show(value.x)},{show(value.y)},{show(value.z)}`
    elseif type(value) ~= "table" then
        return tostring(value)
    elseif depth == 3 then
        return "{ ... }"
    end
    local parts = {}
    for key, item in pairs(value) do
        if #parts == 20 then
            table.insert(parts, "...")
            break
        end
        local label = if type(key) == "string" then `{key} = ` else ""
        table.insert(parts, label .. show(item, (depth or 0) + 1))
    end
    return if #parts == 0 then "{}" else "{ " .. table.concat(parts, ", ") .. " }"
end

local function as_vector(value)
    local is_point = type(value) == "table" and #value == 3 and type(value[1]) == "number"
    return if is_point then vector.create(value[1], value[2], value[3]) else value
end

local function same(left, right)
    if type(left) == "vector" or type(right) == "vector" then
        return as_vector(left) == as_vector(right)
    elseif type(left) ~= "table" or type(right) ~= "table" or left == right then
        return left == right
    end
    for key, item in pairs(left) do
        if not same(item, right[key]) then return false end
    end
    for key in pairs(right) do
        if left[key] == nil then return false end
    end
    return true
end

local function contains(whole, part)
    if type(whole) == "string" then
        return string.find(whole, part, 1, true) ~= nil
    end
    for _, item in ipairs(whole) do
        if same(item, part) then return true end
    end
    return false
end

local function is_near(value, wanted, margin)
    if type(value) == "vector" then
        return vector.magnitude(value - as_vector(wanted)) <= margin
    end
    return math.abs(value - wanted) <= margin
end

-- Each has the words for its arguments, and its test.
local MATCHERS = {
    to_be = { { "to be" }, same },
    not_to_be = { { "not to be" }, function(value, other) return not same(value, other) end },
    to_be_above = { { "to be above" }, function(value, bound) return value > bound end },
    to_be_below = { { "to be below" }, function(value, bound) return value < bound end },
    to_be_at_least = { { "to be at least" }, function(value, bound) return value >= bound end },
    to_be_at_most = { { "to be at most" }, function(value, bound) return value <= bound end },
    to_be_between = { { "to be between", "and" }, function(value, low, high) return value >= low and value <= high end },
    to_be_near = { { "to be near", "give or take" }, is_near },
    to_contain = { { "to contain" }, contains },
}

local function check(fits, usage)
    if not fits then
        error(usage, 0)
    end
end

local function inside_test()
    check(watchers, "there is a world only inside a test's function")
end

function expect(value, what)
    inside_test()
    local mark = { line = line() }
    table.insert(unfinished, mark)
    local function matcher(self, name)
        if not MATCHERS[name] then
            local known = {}
            for word in pairs(MATCHERS) do table.insert(known, word) end
            helpers.unknown("expectation called", name, known)
        end
        local words, holds = MATCHERS[name][1], MATCHERS[name][2]
        return function(...)
            check(... ~= self, `write \`.{name}(...)\`, with a dot`)
            check(select("#", ...) == #words, `\`{name}\` takes {if #words == 1 then "one value" else "two values"}`)
            local place = table.find(unfinished, mark)
            if place then table.remove(unfinished, place) end
            if not holds(value, ...) then
                local wanted = {}
                for index, word in ipairs(words) do
                    wanted[index] = `{word} {show((select(index, ...)))}`
                end
                local wish = table.concat(wanted, " ")
                miss(if what then `expected {what} {wish}, but it is {show(value)}` else `expected {show(value)} {wish}`)
            end
        end
    end
    return setmetatable({}, { __index = matcher })
end

local function watch(watcher)
    local was_watching = is_watching
    is_watching = true
    watcher()
    is_watching = was_watching
end

local function tick()
    check(not is_watching, "a function that watches the world cannot run it")
    step()
    for _, watcher in ipairs(watchers) do
        watch(watcher)
    end
end

function each_tick(action)
    inside_test()
    check(type(action) == "function", "`each_tick` takes a function")
    local is_on = true
    table.insert(watchers, function()
        if is_on then action() end
    end)
    return function() is_on = false end
end

-- 0 is true in Luau, so a count that is not compared would always hold.
local function holds(condition)
    local answer = condition()
    check(type(answer) ~= "number", "the function must return true or false, not a number; compare it with something")
    return answer
end

function expect_never(what, condition)
    check(type(what) == "string" and type(condition) == "function", "`expect_never` takes some words and a function")
    local written_at = line()
    local function look()
        if holds(condition) then miss(`this was never to happen: {what}`, written_at) end
    end
    watch(look)
    return each_tick(look)
end

function run(seconds)
    check(type(seconds) == "number" and seconds >= 0, "`run` takes seconds, from 0 up")
    for _ = 1, if seconds > 0 then math.max(1, math.round(seconds * tick_rate())) else 0 do
        tick()
    end
end

function run_until(what, seconds, condition)
    check(
        type(what) == "string" and type(seconds) == "number" and seconds >= 0 and type(condition) == "function",
        "`run_until` takes some words, the most seconds to wait, and a function"
    )
    local began = time()
    while not holds(condition) do
        if time() - began >= seconds - 1e-9 then
            miss(`this did not happen within {show(seconds)} s: {what}`)
        end
        tick()
    end
    return time() - began
end

function place(kind)
    inside_test()
    local mark = { line = line(), fault = '`place` needs a table, as in `place "kind" { at = { 0, 0, 0 } }`' }
    check(type(kind) == "string", mark.fault)
    table.insert(unfinished, mark)
    return function(keys)
        local index = table.find(unfinished, mark)
        if index then table.remove(unfinished, index) end
        return helpers.place(kind, keys)
    end
end

function print(...)
    local words = table.pack(...)
    for index = 1, words.n do
        words[index] = if type(words[index]) == "string" then words[index] else show(words[index])
    end
    helpers.print(table.concat(words, " "))
end

return function(body)
    watchers, unfinished = {}, {}
    body()
    local mark = unfinished[1]
    if mark then
        refuse(mark.fault or "`expect` checks nothing by itself; follow it with the like of `.to_be(true)`", mark.line or 1)
    end
end
