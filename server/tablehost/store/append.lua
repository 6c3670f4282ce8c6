-- Appends a batch of commits, each to its own table. Safe to run twice: the second run finds
-- each command's receipt and answers "duplicate".
-- KEYS[1]: the timer index. ARGV[1]: the sending node. ARGV[2]: the batch, as MessagePack.
-- On a cluster the batch is for one table, KEYS[1] is that table's own index, and its other keys follow.
local numsub, publish = "NUMSUB", "PUBLISH"
if #KEYS > 1 then
  numsub, publish = "SHARDNUMSUB", "SPUBLISH"
end
local outcomes = {}
for index, item in ipairs(cmsgpack.unpack(ARGV[2])) do
  local table_id, after, seq, id, key, body, wake, shelved = unpack(item)
  local prefix = "th:{" .. table_id .. "}:"
  local head = redis.call("HMGET", prefix .. "table", "head", "deleted")
  if redis.call("HEXISTS", prefix .. "receipts", key) == 1 then
    outcomes[index] = 1
  elseif (head[1] or "") ~= after or head[2] then
    outcomes[index] = 2
  else
    redis.call("XADD", prefix .. "log", seq .. "-0", "id", id, "body", body)
    redis.call("HSET", prefix .. "receipts", key, seq)
    redis.call("HSET", prefix .. "table", "head", id)
    for _, card in ipairs(shelved) do
      redis.call("ZADD", prefix .. "shelf", card[1], seq .. ":" .. card[2])
    end
    if wake == "0" then
      redis.call("ZREM", KEYS[1], table_id)
    elseif wake ~= "" then
      redis.call("ZADD", KEYS[1], wake, table_id)
    end
    -- The sender is one subscriber, and need not hear its own news.
    if redis.call("PUBSUB", numsub, prefix .. "news")[2] > 1 then
      redis.call(publish, prefix .. "news", ARGV[1])
    end
    outcomes[index] = 0
  end
end
return outcomes
