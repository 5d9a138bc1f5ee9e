-- The bytes of the table "files" have been written to the directory of files before this runs.

CREATE TABLE shards (
  shard       INTEGER PRIMARY KEY,
  owner       TEXT NOT NULL,
  epoch       INTEGER NOT NULL,
  last_commit INTEGER NOT NULL
) STRICT;

-- One row. Format 1 had no counter, so it begins above every number that anything stored still bears.
CREATE TABLE counter (last INTEGER NOT NULL) STRICT;
INSERT INTO counter SELECT max(number) FROM (
  SELECT 0 AS number
  UNION ALL SELECT max(number) FROM messages
  UNION ALL SELECT max(number) FROM replies
  UNION ALL SELECT max(number) FROM seen
  UNION ALL SELECT max(abs(number)) FROM runs
  UNION ALL SELECT max(since) FROM sessions
  UNION ALL SELECT CAST(value AS INTEGER) FROM space_values WHERE space = 'engine' AND key = 'last-number'
  UNION ALL SELECT CAST(max(key) AS INTEGER) FROM space_values
    WHERE space IN ('outbox', 'outbox-undelivered', 'outbox-progress', 'tasks-open', 'tasks-ended'));
DELETE FROM space_values WHERE space = 'engine' AND key = 'last-number';

-- A message is in exactly one of these, so admission writes one index. Loading a session reads no history.
DROP INDEX messages_by_session;
DROP INDEX messages_open;
CREATE INDEX messages_open ON messages (session) WHERE open;
CREATE INDEX messages_ended ON messages (session) WHERE NOT open;

-- SQLite rewrites a whole row to change any of it, so a long text is kept apart from its message's state.
-- Where long_bytes is set, messages.text is only the beginning. Ended messages of format 1 are left as they are.
CREATE TABLE long_texts (
  number INTEGER PRIMARY KEY,
  whole  TEXT NOT NULL
) STRICT;
ALTER TABLE messages ADD COLUMN long_bytes INTEGER;
INSERT INTO long_texts SELECT number, text FROM messages WHERE open AND octet_length(text) > 1000;
UPDATE messages SET long_bytes = octet_length(text), text = substr(text, 1, 1000)
  WHERE number IN (SELECT number FROM long_texts);

-- The default spares most of the history from being rewritten.
ALTER TABLE messages ADD COLUMN reason_code TEXT NOT NULL DEFAULT 'ANSWERED';
UPDATE messages SET reason_code = CASE
    WHEN via = 'COMMAND' THEN 'COMMAND'
    WHEN state = 'FAILED' THEN CASE
      WHEN reason = 'the run timed out' THEN 'TIMED_OUT'
      WHEN reason GLOB 'the run stalled, with no progress for *' THEN 'STALLED'
      WHEN reason = 'Laneway crashed 3 times while running it' THEN 'CRASHED'
      WHEN reason GLOB 'Every slot of the lane * could never start.' THEN 'DEADLOCK'
      ELSE 'RUN_FAILED' END
    WHEN state IN ('CANCELLED', 'SUPERSEDED') THEN CASE
      WHEN reason = 'it was cancelled' THEN 'CANCELLED'
      WHEN reason = 'a new conversation was started' THEN 'NEW_CONVERSATION'
      WHEN reason IN ('a newer message interrupted it', 'a newer interrupt replaced it') THEN 'INTERRUPTED'
      WHEN reason = 'a person wrote' THEN 'YIELDED'
      ELSE 'STOPPED' END
    WHEN state IN ('SUMMARIZED', 'DROPPED') OR via = 'SUMMARY' OR reason = 'the queue was full' THEN 'QUEUE_FULL'
    WHEN state = 'REJECTED' THEN 'INVALID'
    WHEN reason <> '' THEN 'NOT_TAKEN'
    ELSE 'NONE' END
  WHERE state <> 'ANSWERED' OR via = 'COMMAND';

-- Null, or a list of what else is known of a message: whether an admin sent it, when, its attributes and its parts.
ALTER TABLE messages ADD COLUMN details TEXT;

-- Null, or a line for each step of the message's trace. In its row, so that a step costs a commit no further page.
ALTER TABLE messages ADD COLUMN steps TEXT;
-- Without the open ones, so that admission still writes one index.
CREATE INDEX messages_by_sender ON messages (owners) WHERE role = 'USER' AND NOT open;

-- Null for a reply that is one text. Otherwise a list of parts, each a list that begins with its kind.
ALTER TABLE replies ADD COLUMN parts TEXT;

ALTER TABLE runs ADD COLUMN deferred_at INTEGER NOT NULL DEFAULT 0;

-- Format 1 kept what runtimes remembered of a conversation that /new had ended, and nothing says whose it was.
-- It is only listed here, for an erasure or retention to delete. A space's name is conversation:<id>:<runtime>.
INSERT INTO space_values SELECT 'abandoned-conversations', id, '' FROM (
  SELECT substr(space, 14, instr(substr(space, 14), ':') - 1) AS id FROM (
    SELECT DISTINCT space FROM space_logs WHERE space GLOB 'conversation:*'
    UNION SELECT space FROM space_values WHERE space GLOB 'conversation:*')
  EXCEPT SELECT conversation FROM sessions
  EXCEPT SELECT conversation FROM runs);

CREATE TABLE kept_files (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT INTO kept_files SELECT id FROM files;
DROP TABLE files;
