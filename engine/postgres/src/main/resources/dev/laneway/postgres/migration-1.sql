-- The columns mean what they do in the SQLite store. Times are milliseconds since the epoch, unless they are timestamptz.
-- A text cannot hold U+0000, so that is stored as U+0001 U+0001, and U+0001 as U+0001 U+0002.

CREATE TABLE format (version integer NOT NULL);
INSERT INTO format VALUES (0);

-- An index cannot hold a long key, so it holds the first 300 characters, and a digest if there are more.
-- The rare case is a function that is not inlined, since each statement prepares all of an index's expression.
CREATE FUNCTION long_brief(text) RETURNS text LANGUAGE plpgsql IMMUTABLE COST 1 AS $$
BEGIN
  RETURN left($1, 300) || encode(sha256(convert_to($1, 'UTF8')), 'hex');
END $$;
CREATE FUNCTION brief(text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN length($1) <= 300 THEN $1 ELSE laneway.long_brief($1) END $$;
CREATE FUNCTION digest_if_long(text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN length($1) <= 300 THEN '' ELSE right(laneway.long_brief($1), 64) END $$;
CREATE FUNCTION briefs(text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN ARRAY(SELECT laneway.brief(key) FROM unnest($1) AS key);
END $$;

-- Whether a key begins with a prefix, in a form that an index of brief(key) serves.
CREATE FUNCTION begins(key text, prefix text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT laneway.brief(key) >= left(prefix, 300) AND laneway.brief(key) < left(prefix, 300) || chr(1114111)
    AND starts_with(key, prefix) $$;

CREATE TABLE nodes (
  id        text PRIMARY KEY,
  -- Null for a node that has the database alone.
  address   text,
  details   text NOT NULL,
  joined_at timestamptz NOT NULL DEFAULT now(),
  heard_at  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE leases (
  name   text PRIMARY KEY,
  holder text NOT NULL,
  node   text NOT NULL REFERENCES nodes ON DELETE CASCADE,
  until  timestamptz NOT NULL
);

CREATE TABLE shared_values (name text PRIMARY KEY, value text NOT NULL);

-- Every commit rewrites its shard's row, so each page keeps room for new versions.
CREATE TABLE shards (
  shard       integer PRIMARY KEY,
  owner       text,
  node        text,
  epoch       bigint NOT NULL,
  last_commit bigint NOT NULL
) WITH (fillfactor = 10);

CREATE TABLE counter (last bigint NOT NULL);
INSERT INTO counter VALUES (0);

CREATE TABLE sessions (
  key           text COLLATE "C" NOT NULL,
  conversation  text NOT NULL,
  since         bigint NOT NULL,
  mode          text,
  debounce_ms   bigint,
  cap           bigint,
  drop_strategy text,
  updated_at    bigint NOT NULL
);
CREATE UNIQUE INDEX sessions_by_key ON sessions (brief(key));
CREATE INDEX sessions_by_update ON sessions (updated_at);

CREATE TABLE messages (
  number      bigint PRIMARY KEY,
  open        boolean NOT NULL,
  state       text NOT NULL,
  via         text NOT NULL,
  run_number  bigint,
  run_lead    text,
  reason      text NOT NULL,
  omitted     bigint NOT NULL,
  id          text NOT NULL,
  session     text COLLATE "C" NOT NULL,
  channel     text NOT NULL,
  account     text NOT NULL,
  chat        text NOT NULL,
  thread      text,
  sender_id   text NOT NULL,
  sender_name text NOT NULL,
  role        text NOT NULL,
  owners      text COLLATE "C" NOT NULL,
  in_group    boolean NOT NULL,
  via_outbox  boolean NOT NULL,
  mode        text NOT NULL,
  debounce_ms bigint NOT NULL,
  lanes       text NOT NULL,
  runtime     text,
  admitted_at bigint NOT NULL,
  album       text,
  files       text NOT NULL,
  text        text NOT NULL,
  long_bytes  bigint,
  reason_code text NOT NULL,
  details     text,
  steps       text,
  -- Set together with long_bytes. PostgreSQL keeps a long value apart, and does not rewrite it with its row.
  whole       text
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX messages_open ON messages (brief(session), number) WHERE open;
CREATE INDEX messages_ended ON messages (brief(session), number) WHERE NOT open;
CREATE INDEX messages_by_sender ON messages (brief(owners), number) WHERE role = 'USER';

CREATE TABLE replies (
  number   bigint PRIMARY KEY,
  session  text COLLATE "C" NOT NULL,
  kind     text NOT NULL,
  about_id text NOT NULL,
  at       bigint NOT NULL,
  text     text NOT NULL,
  parts    text
);
CREATE INDEX replies_by_session ON replies (brief(session), number);

CREATE TABLE runs (
  session      text COLLATE "C" NOT NULL,
  number       bigint NOT NULL,
  lead         text NOT NULL,
  conversation text NOT NULL,
  live         boolean NOT NULL,
  launches     bigint NOT NULL,
  crashes      bigint NOT NULL,
  deferred_at  bigint NOT NULL
);
CREATE UNIQUE INDEX runs_by_session ON runs (brief(session));

CREATE TABLE seen (
  key    text COLLATE "C" NOT NULL,
  number bigint NOT NULL,
  at     bigint NOT NULL
);
CREATE UNIQUE INDEX seen_by_key ON seen (brief(key));
CREATE INDEX seen_by_time ON seen (at);

CREATE TABLE space_values (
  space text COLLATE "C" NOT NULL,
  key   text COLLATE "C" NOT NULL,
  value text NOT NULL
);
CREATE UNIQUE INDEX space_values_by_key ON space_values (brief(space), left(key, 300), digest_if_long(key));

CREATE TABLE space_logs (
  space    text COLLATE "C" NOT NULL,
  position bigint NOT NULL,
  entry    text NOT NULL
);
CREATE UNIQUE INDEX space_logs_by_position ON space_logs (brief(space), position);

CREATE TABLE files (
  id     text COLLATE "C" PRIMARY KEY,
  -- The node that wrote it, until a commit adds it.
  writer text REFERENCES nodes ON DELETE CASCADE,
  -- Null until the last piece is written.
  size   bigint
);
CREATE INDEX files_by_writer ON files (writer) WHERE writer IS NOT NULL;

CREATE TABLE file_pieces (
  id    text COLLATE "C" REFERENCES files ON DELETE CASCADE,
  start bigint,
  bytes bytea NOT NULL,
  PRIMARY KEY (id, start)
);
-- Most attachments are compressed already.
ALTER TABLE file_pieces ALTER bytes SET STORAGE EXTERNAL;

-- Statistics hold samples of values, which would outlast an erasure. No query's plan needs them.
DO $$
DECLARE found record;
BEGIN
  FOR found IN
    SELECT attrelid::regclass AS relation, relkind, attname, attnum
    FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid LEFT JOIN pg_index ON indexrelid = attrelid
    WHERE relnamespace = 'laneway'::regnamespace AND atttypid IN ('text'::regtype, 'bytea'::regtype)
      AND (relkind = 'r' OR indkey[attnum - 1] = 0)
  LOOP
    EXECUTE CASE found.relkind
      WHEN 'r' THEN format('ALTER TABLE %s ALTER %I SET STATISTICS 0', found.relation, found.attname)
      ELSE format('ALTER INDEX %s ALTER %s SET STATISTICS 0', found.relation, found.attnum) END;
  END LOOP;
END $$;

-- Fails the transaction. The class Failures knows the codes.
CREATE FUNCTION refuse(code text, reason text) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION USING ERRCODE = code, MESSAGE = reason;
END $$;

-- The fence, which each commit passes first. It locks the shard's row, so a claim waits until the commit is settled.
CREATE FUNCTION advance(of_shard integer, in_epoch bigint, to_commit bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE shards SET last_commit = to_commit WHERE shard = of_shard AND epoch = in_epoch AND last_commit < to_commit;
  IF FOUND THEN
    RETURN;
  ELSIF EXISTS (SELECT FROM shards WHERE shard = of_shard AND epoch = in_epoch) THEN
    PERFORM refuse('LW002', format('Shard %s is already past commit %s.', of_shard, to_commit));
  ELSE
    PERFORM refuse('LW001', format('Shard %s has been claimed since.', of_shard));
  END IF;
END $$;

CREATE FUNCTION keep_files(ids text[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE kept integer;
BEGIN
  UPDATE files SET writer = NULL WHERE id = ANY (ids) AND size IS NOT NULL;
  GET DIAGNOSTICS kept = ROW_COUNT;
  IF kept < cardinality(ids) THEN
    PERFORM refuse('LW002', 'An attachment was removed before it was stored, as its node had left.');
  END IF;
END $$;

-- One by one, since a join that was planned while the table was small would go on reading all of it.
CREATE FUNCTION remove_values(spaces text[], keys text[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE gone record;
BEGIN
  FOR gone IN SELECT * FROM unnest(spaces, keys) AS pair (space, key) LOOP
    DELETE FROM space_values
    WHERE brief(space) = brief(gone.space) AND left(key, 300) = left(gone.key, 300) AND key = gone.key;
  END LOOP;
END $$;

-- Removes the spaces with each prefix. If `ended` is not null, their values move to spaces with that before the name.
CREATE FUNCTION remove_spaces(prefixes text[], ended text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE prefix text;
BEGIN
  FOREACH prefix IN ARRAY prefixes LOOP
    WITH gone AS (DELETE FROM space_values WHERE begins(space, prefix) RETURNING *)
    INSERT INTO space_values SELECT ended || space, key, value FROM gone WHERE ended IS NOT NULL
    ON CONFLICT (brief(space), left(key, 300), digest_if_long(key)) DO UPDATE SET value = excluded.value;
    DELETE FROM space_logs WHERE begins(space, prefix);
  END LOOP;
END $$;
