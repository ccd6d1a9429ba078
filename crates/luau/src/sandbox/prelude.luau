-- Replaces the parts of Luau's library that could show an address, depend on one, or dodge the budget.
local helpers = ...
local sorted_keys, needs_sorting, key_after = helpers.sorted_keys, helpers.needs_sorting, helpers.key_after
local caught, has_own_text = helpers.caught, helpers.has_own_text
local charge, send_print = helpers.charge, helpers.send_print
local raw_tostring, raw_format, raw_pcall, raw_move = tostring, string.format, pcall, table.move
-- Not `math.pow`, which Luau would compile to a short cut to the platform's own.
local pow = helpers.pow

local function expect_table(value, name)
    if type(value) ~= "table" then
        error(`the argument of \`{name}\` must be a table, not {type(value)}`, 0)
    end
end

local function ordered_next(items, key)
    expect_table(items, "next")
    local after = key_after(items, key)
    if after == nil then
        return nil
    end
    return after, rawget(items, after)
end

-- The iterator keeps no place of its own, so it is safe to capture.
local function ordered_pairs(items)
    expect_table(items, "pairs")
    local keys, places = sorted_keys(items)
    local function step(_, previous)
        for place = if previous == nil then 1 else places[previous] + 1, #keys do
            local value = rawget(items, keys[place])
            if value ~= nil then
                return keys[place], value
            end
        end
        return nil
    end
    return step, items, nil
end

local function iterate(source, subject, start)
    if type(source) == "table" and needs_sorting(source) then
        return ordered_pairs(source)
    elseif source == ordered_next and start == nil then
        return ordered_pairs(subject)
    end
    return source, subject, start
end

local function power(base, exponent)
    local left, right = tonumber(base), tonumber(exponent)
    if left and right then
        return pow(left, right)
    end
    -- One is no number, so this finds a metamethod or fails.
    return base ^ exponent
end

local function without_address(value)
    local sort = type(value)
    if sort == "function" or (sort == "table" and not has_own_text(value)) then
        return sort
    end
    return value
end

local function settle(succeeded, ...)
    if succeeded then
        return true, ...
    end
    return false, caught((...))
end

local function hand_to(handler, succeeded, ...)
    if succeeded then
        return true, ...
    end
    local _, handled = settle(raw_pcall(handler, ...))
    return false, handled
end

next, pairs = ordered_next, ordered_pairs
table.foreach = nil

function tostring(value)
    return raw_tostring(without_address(value))
end

-- Interpolated strings come through here too.
function string.format(pattern, ...)
    local values = table.pack(...)
    for place = 1, values.n do
        values[place] = without_address(values[place])
    end
    return raw_format(pattern, table.unpack(values, 1, values.n))
end

function print(...)
    local words = table.pack(...)
    for place = 1, words.n do
        words[place] = raw_tostring(without_address(words[place]))
    end
    send_print(table.concat(words, " "))
end

function pcall(...)
    return settle(raw_pcall(...))
end

function xpcall(work, handler, ...)
    return hand_to(handler, settle(raw_pcall(work, ...)))
end

-- Moving nils takes no memory, so nothing else would bound this.
function table.move(source, first, last, ...)
    charge(((tonumber(last) or 0) - (tonumber(first) or 0)) / 8)
    return raw_move(source, first, last, ...)
end

-- One call of these can go through a whole list or text, and takes no memory to do so.
local function charge_by_length(library, name, items_per_step, least_arguments)
    local raw = library[name]
    library[name] = function(subject, ...)
        local sort = type(subject)
        if (sort == "table" or sort == "string") and rawlen(subject) > items_per_step then
            if select("#", ...) >= least_arguments then
                charge(rawlen(subject) / items_per_step)
            end
        end
        return raw(subject, ...)
    end
end

charge_by_length(table, "sort", 8, 0)
charge_by_length(table, "concat", 64, 0)
charge_by_length(table, "find", 256, 0)
charge_by_length(table, "maxn", 256, 0)
charge_by_length(table, "insert", 1024, 2)
charge_by_length(table, "remove", 1024, 1)
charge_by_length(utf8, "len", 1024, 0)
charge_by_length(utf8, "offset", 1024, 0)

-- A search for plain text may compare all of it at every place.
for _, name in { "find", "split" } do
    local raw = string[name]
    string[name] = function(text, wanted, ...)
        if type(text) == "string" and #text > 256 then
            charge(#text / 256 * (1 + (if type(wanted) == "string" then #wanted / 256 else 0)))
        end
        return raw(text, wanted, ...)
    end
end

local function raise(items, key, exponent)
    items[key] = power(items[key], exponent)
end

return power, raise, iterate
