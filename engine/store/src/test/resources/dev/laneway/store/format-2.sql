PRAGMA application_id = 1282307961;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE counter (last INTEGER NOT NULL) STRICT;
INSERT INTO "counter" VALUES(17);
CREATE TABLE kept_files (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT INTO "kept_files" VALUES('5f98176b-3ed0-4fcd-9ff5-5a014c5101b1');
CREATE TABLE long_texts (
  number INTEGER PRIMARY KEY,
  whole  TEXT NOT NULL
) STRICT;
CREATE TABLE messages (
  number      INTEGER PRIMARY KEY,
  open        INTEGER NOT NULL,
  state       TEXT NOT NULL,
  via         TEXT NOT NULL,
  run_number  INTEGER,
  run_lead    TEXT,
  reason      TEXT NOT NULL,
  omitted     INTEGER NOT NULL,
  id          TEXT NOT NULL,
  session     TEXT NOT NULL,
  channel     TEXT NOT NULL,
  account     TEXT NOT NULL,
  chat        TEXT NOT NULL,
  thread      TEXT,
  sender_id   TEXT NOT NULL,
  sender_name TEXT NOT NULL,
  role        TEXT NOT NULL,
  owners      TEXT NOT NULL,
  in_group    INTEGER NOT NULL,
  via_outbox  INTEGER NOT NULL,
  mode        TEXT NOT NULL,
  debounce_ms INTEGER NOT NULL,
  lanes       TEXT NOT NULL,
  runtime     TEXT,
  admitted_at INTEGER NOT NULL,
  album       TEXT,
  files       TEXT NOT NULL,
  text        TEXT NOT NULL
, long_bytes INTEGER, reason_code TEXT NOT NULL DEFAULT 'ANSWERED', details TEXT, steps TEXT) STRICT;
INSERT INTO "messages" VALUES(5,0,'ANSWERED','TURN',5,'laneway-5','the agent answered',0,'laneway-5','agent:main:task:4','cron','default','job',NULL,'laneway','Laneway','ENGINE','',0,0,'STEER',0,'cron:cron-nested',NULL,1893456000000,NULL,'','cron',NULL,'ANSWERED',NULL,NULL);
INSERT INTO "messages" VALUES(7,0,'ANSWERED','COMMAND',NULL,NULL,'it is a command',0,'/queue followup cap:1','agent:main:chat:default:direct:member','chat','default','member',NULL,'member','member','USER','chat%3Amember',0,1,'FOLLOWUP',0,'main',NULL,1893456000000,NULL,'','/queue followup cap:1',NULL,'COMMAND',NULL,NULL);
INSERT INTO "messages" VALUES(9,0,'ANSWERED','TURN',9,'refused','the agent answered',0,'refused','agent:main:chat:default:direct:member','chat','default','member',NULL,'member','member','USER','chat%3Amember',0,1,'FOLLOWUP',0,'main',NULL,1893456000000,NULL,'','refused',NULL,'ANSWERED',NULL,'
1893456000000:STARTED:
1893456000000:REPLIED:10
1893456000000:ENDED:
1893456000000:UNDELIVERED:10
');
INSERT INTO "messages" VALUES(11,0,'ANSWERED','TURN',11,'deferred','the agent answered',0,'deferred','agent:main:chat:default:direct:member','chat','default','member',NULL,'member','member','USER','chat%3Amember',0,1,'FOLLOWUP',0,'main',NULL,1893456000000,NULL,'','deferred',NULL,'ANSWERED',NULL,NULL);
INSERT INTO "messages" VALUES(13,1,'RUNNING','TURN',13,'cut','',0,'cut','agent:main:chat:default:direct:member','chat','default','member',NULL,'member','member','USER','chat%3Amember',0,1,'FOLLOWUP',0,'main',NULL,1893456000000,NULL,'5f98176b-3ed0-4fcd-9ff5-5a014c5101b1:p.png:image/png:1','cut',NULL,'NONE',NULL,NULL);
INSERT INTO "messages" VALUES(15,1,'RUNNING','TURN',15,'laneway-15','',0,'laneway-15','agent:main:task:14','chat','default','member',NULL,'laneway','Laneway','ENGINE','chat%3Amember',0,0,'STEER',0,'subagent',NULL,1893456000000,NULL,'','child',NULL,'NONE',NULL,NULL);
INSERT INTO "messages" VALUES(16,1,'WAITING','SUMMARY',NULL,NULL,'the queue was full, so it waits as a line of a summary',0,'folded','agent:main:chat:default:direct:member','chat','default','member',NULL,'member','member','USER','chat%3Amember',0,1,'FOLLOWUP',500,'main',NULL,1893456000000,NULL,'','folded',NULL,'QUEUE_FULL',NULL,NULL);
INSERT INTO "messages" VALUES(17,1,'WAITING','TURN',NULL,NULL,'',0,'waiting','agent:main:chat:default:direct:member','chat','default','member',NULL,'member','member','USER','chat%3Amember',0,1,'FOLLOWUP',500,'main',NULL,1893456000000,NULL,'','waiting',NULL,'NONE',NULL,NULL);
CREATE TABLE replies (
  number   INTEGER PRIMARY KEY,
  session  TEXT NOT NULL,
  kind     TEXT NOT NULL,
  about_id TEXT NOT NULL,
  at       INTEGER NOT NULL,
  text     TEXT NOT NULL
, parts TEXT) STRICT;
INSERT INTO "replies" VALUES(6,'agent:main:task:4','ANSWER','laneway-5',1893456000000,'cron',NULL);
INSERT INTO "replies" VALUES(8,'agent:main:chat:default:direct:member','COMMAND','/queue followup cap:1',1893456000000,'Saved for this session. Queue settings:
- mode: followup (stored /queue)
- debounce: 500ms (default)
- cap: 1 (stored /queue)
- drop: summarize (default)',NULL);
INSERT INTO "replies" VALUES(10,'agent:main:chat:default:direct:member','ANSWER','refused',1893456000000,'refused',NULL);
INSERT INTO "replies" VALUES(12,'agent:main:chat:default:direct:member','ANSWER','deferred',1893456000000,'deferred',NULL);
CREATE TABLE runs (
  session      TEXT PRIMARY KEY,
  number       INTEGER NOT NULL,
  lead         TEXT NOT NULL,
  conversation TEXT NOT NULL,
  live         INTEGER NOT NULL,
  launches     INTEGER NOT NULL,
  crashes      INTEGER NOT NULL
, deferred_at INTEGER NOT NULL DEFAULT 0) STRICT, WITHOUT ROWID;
INSERT INTO "runs" VALUES('agent:main:chat:default:direct:member',13,'cut','f31a000c-5891-461a-a742-ea7e5adc4e5f',0,1,0,0);
INSERT INTO "runs" VALUES('agent:main:task:14',15,'laneway-15','9a7d6f89-1724-49c1-aa8d-c11ebc6607f5',0,1,0,0);
CREATE TABLE seen (
  position INTEGER PRIMARY KEY,
  key      TEXT NOT NULL UNIQUE,
  number   INTEGER NOT NULL,
  at       INTEGER NOT NULL
) STRICT;
INSERT INTO "seen" VALUES(1,'chat:default:member:/queue followup cap%3A1',7,1893456000000);
INSERT INTO "seen" VALUES(2,'chat:default:member:refused',9,1893456000000);
INSERT INTO "seen" VALUES(3,'chat:default:member:deferred',11,1893456000000);
INSERT INTO "seen" VALUES(4,'chat:default:member:cut',13,1893456000000);
INSERT INTO "seen" VALUES(5,'chat:default:member:folded',16,1893456000000);
INSERT INTO "seen" VALUES(6,'chat:default:member:waiting',17,1893456000000);
CREATE TABLE sessions (
  key           TEXT PRIMARY KEY,
  conversation  TEXT NOT NULL,
  since         INTEGER NOT NULL,
  mode          TEXT,
  debounce_ms   INTEGER,
  cap           INTEGER,
  drop_strategy TEXT,
  updated_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "sessions" VALUES('agent:main:chat:default:direct:member','f31a000c-5891-461a-a742-ea7e5adc4e5f',7,'FOLLOWUP',NULL,1,NULL,1893456000000);
INSERT INTO "sessions" VALUES('agent:main:task:14','9a7d6f89-1724-49c1-aa8d-c11ebc6607f5',15,NULL,NULL,NULL,NULL,1893456000000);
INSERT INTO "sessions" VALUES('agent:main:task:4','0f8aa888-9160-4b63-88c0-80975dc401ab',5,NULL,NULL,NULL,NULL,1893456000000);
CREATE TABLE shards (
  shard       INTEGER PRIMARY KEY,
  owner       TEXT NOT NULL,
  epoch       INTEGER NOT NULL,
  last_commit INTEGER NOT NULL
) STRICT;
CREATE TABLE space_logs (
  space    TEXT NOT NULL,
  position INTEGER NOT NULL,
  entry    TEXT NOT NULL,
  UNIQUE (space, position)
) STRICT;
INSERT INTO "space_logs" VALUES('conversation:f31a000c-5891-461a-a742-ea7e5adc4e5f:app',0,'entry');
CREATE TABLE space_values (
  space TEXT NOT NULL,
  key   TEXT NOT NULL,
  value TEXT NOT NULL,
  UNIQUE (space, key)
) STRICT;
INSERT INTO "space_values" VALUES('cron','job','{"schedule":"every 1d","at":1893542400000}');
INSERT INTO "space_values" VALUES('pairing-members','chat:member','{"channel":"chat","sender":{"id":"member","name":"member"},"approvedAt":1893456000000}');
INSERT INTO "space_values" VALUES('pairing-requests','MCZWXNXQ','{"code":"MCZWXNXQ","route":{"channel":"chat","account":"default","chat":"stranger","thread":null},"sender":{"id":"stranger","name":"stranger"},"expiresAt":1893459600000}');
INSERT INTO "space_values" VALUES('channel:chat','cursor','7');
INSERT INTO "space_values" VALUES('tasks-ended','0000000000000000004','{"id":4,"kind":"CRON","name":"job","parent":null,"state":"SUCCEEDED","createdAt":1893456000000,"startedAt":1893456000000,"endedAt":1893456000000,"detail":"cron"}');
INSERT INTO "space_values" VALUES('routes','chat:member:','{"route":{"channel":"chat","account":"default","chat":"member","thread":null},"session":"agent:main:chat:default:direct:member","owners":["chat:member"]}');
INSERT INTO "space_values" VALUES('outbox-progress','0000000000000000010','{"chunkLength":3982,"sent":0,"doubt":"NONE","firstTryAt":0,"failures":0,"pause":{"since":0,"lengthMs":0},"expiresAt":1893542400000,"previewId":null,"problem":"blocked","undelivered":true}');
INSERT INTO "space_values" VALUES('outbox-undelivered','0000000000000000010','{"number":10,"route":{"channel":"chat","account":"default","chat":"member","thread":null},"text":"refused","inReplyTo":null,"urgent":false,"createdAt":1893456000000}');
INSERT INTO "space_values" VALUES('outbox','0000000000000000012','{"number":12,"route":{"channel":"chat","account":"default","chat":"member","thread":null},"text":"deferred","inReplyTo":null,"urgent":false,"createdAt":1893456000000}');
INSERT INTO "space_values" VALUES('outbox-progress','0000000000000000012','{"chunkLength":3982,"sent":0,"doubt":"NONE","firstTryAt":0,"failures":1,"pause":{"since":1893456000000,"lengthMs":60000},"expiresAt":1893542400000,"previewId":null,"problem":"429","undelivered":false}');
INSERT INTO "space_values" VALUES('conversation:f31a000c-5891-461a-a742-ea7e5adc4e5f:app','key','kept');
INSERT INTO "space_values" VALUES('tasks-open','0000000000000000014','{"id":14,"kind":"SUBAGENT","name":"child","parent":{"session":"agent:main:chat:default:direct:member","run":13,"root":"agent:main:chat:default:direct:member","origin":{"route":{"channel":"chat","account":"default","chat":"member","thread":null},"sender":{"id":"laneway","name":"Laneway"},"role":"ENGINE","owners":["chat:member"],"group":false,"viaOutbox":true},"placement":{"lanes":["main"],"runtime":null},"awaited":false,"depth":1},"state":"RUNNING","createdAt":1893456000000,"startedAt":1893456000000,"endedAt":0,"detail":""}');
CREATE INDEX sessions_by_update ON sessions (updated_at);
CREATE INDEX replies_by_session ON replies (session);
CREATE INDEX messages_open ON messages (session) WHERE open;
CREATE INDEX messages_ended ON messages (session) WHERE NOT open;
CREATE INDEX messages_by_sender ON messages (owners) WHERE role = 'USER' AND NOT open;
COMMIT;
