PRAGMA application_id = 1282307961;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE files (
  id    TEXT PRIMARY KEY,
  bytes BLOB NOT NULL
) STRICT;
INSERT INTO "files" VALUES('6b5734f5-c2a5-48db-a1bf-6fb984ef9dcc',X'0001FF');
INSERT INTO "files" VALUES('3d0e94e5-3e55-4c3e-be6b-037a750c5a8b',X'');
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
) STRICT;
INSERT INTO "messages" VALUES(1,0,'ANSWERED','TURN',1,'answered','the agent answered',0,'answered','a','app','default','a',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456001000,NULL,'','ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ответ ');
INSERT INTO "messages" VALUES(3,0,'FAILED','TURN',3,'run_failed','the model refused',0,'run_failed','a','app','default','a',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456002000,NULL,'','fail');
INSERT INTO "messages" VALUES(5,0,'ANSWERED','COMMAND',NULL,NULL,'it is a command',0,'command','a','app','default','a',NULL,'user','user','USER','app%3Auser',0,0,'FOLLOWUP',0,'main',NULL,1893456003000,NULL,'','/status');
INSERT INTO "messages" VALUES(7,0,'CANCELLED','TURN',7,'cancelled','it was cancelled',0,'cancelled','b','app','default','b',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456004000,NULL,'','hang');
INSERT INTO "messages" VALUES(8,0,'CANCELLED','TURN',8,'stopped','it was stopped',0,'stopped','b','app','default','b',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456006000,NULL,'','hang');
INSERT INTO "messages" VALUES(9,0,'CANCELLED','TURN',9,'new_conversation','a new conversation was started',0,'new_conversation','b','app','default','b',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456008000,NULL,'','hang');
INSERT INTO "messages" VALUES(10,0,'ANSWERED','COMMAND',NULL,NULL,'it is a command',0,'command 2','b','app','default','b',NULL,'user','user','USER','app%3Auser',0,0,'FOLLOWUP',0,'main',NULL,1893456009000,NULL,'','/new');
INSERT INTO "messages" VALUES(12,0,'CANCELLED','TURN',12,'interrupted','a newer message interrupted it',0,'interrupted','c','app','default','c',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456010000,NULL,'','hang');
INSERT INTO "messages" VALUES(13,0,'ANSWERED','TURN',13,'answered 2','the agent answered',0,'answered 2','c','app','default','c',NULL,'user','user','USER','app%3Auser',0,0,'INTERRUPT',0,'main',NULL,1893456011000,NULL,'','hi');
INSERT INTO "messages" VALUES(15,0,'ANSWERED','COMMAND',NULL,NULL,'it is a command',0,'command 3','d','app','default','d',NULL,'user','user','USER','app%3Auser',0,0,'FOLLOWUP',0,'main',NULL,1893456012000,NULL,'','/queue followup cap:1 drop:new');
INSERT INTO "messages" VALUES(17,0,'FAILED','TURN',17,'timed_out','the run timed out',0,'timed_out','d','app','default','d',NULL,'user','user','USER','app%3Auser',0,0,'FOLLOWUP',0,'main',NULL,1893456013000,NULL,'','hang');
INSERT INTO "messages" VALUES(18,0,'ANSWERED','TURN',18,'answered 3','the agent answered',0,'answered 3','d','app','default','d',NULL,'user','user','USER','app%3Auser',0,0,'FOLLOWUP',0,'main',NULL,1893456014000,NULL,'','hi');
INSERT INTO "messages" VALUES(19,0,'REJECTED','TURN',NULL,NULL,'the queue was full',0,'queue_full','d','app','default','d',NULL,'user','user','USER','app%3Auser',0,0,'FOLLOWUP',0,'main',NULL,1893456015000,NULL,'','hi');
INSERT INTO "messages" VALUES(23,0,'REJECTED','TURN',NULL,NULL,'it is empty',0,'invalid','agent:main:chat:default:direct:ann','chat','default','ann',NULL,'ann','ann','USER','chat%3Aann',0,1,'FOLLOWUP',0,'main',NULL,1893456086000,NULL,'','');
INSERT INTO "messages" VALUES(25,1,'RUNNING','TURN',25,'none','',0,'none','e','app','default','e',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456087000,NULL,'','hang');
INSERT INTO "messages" VALUES(26,1,'WAITING','TURN',NULL,NULL,'',0,'none 3','e','app','default','e',NULL,'user','user','USER','app%3Auser',0,0,'STEER',0,'main',NULL,1893456088000,NULL,'','steer');
INSERT INTO "messages" VALUES(27,1,'WAITING','TURN',NULL,NULL,'',0,'none 2','e','app','default','e',NULL,'user','user','USER','app%3Auser',0,0,'FOLLOWUP',0,'main',NULL,1893456089000,NULL,'6b5734f5-c2a5-48db-a1bf-6fb984ef9dcc:a%3Ab.bin:application/octet-stream:3:3d0e94e5-3e55-4c3e-be6b-037a750c5a8b:empty.txt:text/plain:0','длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст длинный 😀 текст ');
CREATE TABLE replies (
  number   INTEGER PRIMARY KEY,
  session  TEXT NOT NULL,
  kind     TEXT NOT NULL,
  about_id TEXT NOT NULL,
  at       INTEGER NOT NULL,
  text     TEXT NOT NULL
) STRICT;
INSERT INTO "replies" VALUES(2,'a','ANSWER','answered',1893456001000,'done');
INSERT INTO "replies" VALUES(4,'a','NOTICE','run_failed',1893456002000,'Your message could not be answered: the model refused');
INSERT INTO "replies" VALUES(6,'a','COMMAND','command',1893456003000,'Idle.
- waiting: 0 (cap 20)
- mode: steer
- quiet window: 0ms');
INSERT INTO "replies" VALUES(11,'b','COMMAND','command 2',1893456009000,'Started a fresh conversation.');
INSERT INTO "replies" VALUES(14,'c','ANSWER','answered 2',1893456011000,'done');
INSERT INTO "replies" VALUES(16,'d','COMMAND','command 3',1893456012000,'Saved for this session. Queue settings:
- mode: followup (stored /queue)
- debounce: 0ms (messages.queue.debounceMs)
- cap: 1 (stored /queue)
- drop: new (stored /queue)');
INSERT INTO "replies" VALUES(20,'d','NOTICE','queue_full',1893456015000,'The queue is full, so a message of yours was rejected, and more may be until it has room. /queue list shows what is waiting.');
INSERT INTO "replies" VALUES(21,'d','NOTICE','timed_out',1893456073000,'Your message could not be answered: the run timed out');
INSERT INTO "replies" VALUES(22,'d','ANSWER','answered 3',1893456073000,'done');
INSERT INTO "replies" VALUES(24,'agent:main:chat:default:direct:ann','NOTICE','invalid',1893456086000,'Sorry, that message was not taken: it is empty.');
CREATE TABLE runs (
  session      TEXT PRIMARY KEY,
  number       INTEGER NOT NULL,
  lead         TEXT NOT NULL,
  conversation TEXT NOT NULL,
  live         INTEGER NOT NULL,
  launches     INTEGER NOT NULL,
  crashes      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "runs" VALUES('e',25,'none','7c42dc2b-b6c1-4ea5-afbe-f5d688b556e3',1,1,0);
CREATE TABLE seen (
  position INTEGER PRIMARY KEY,
  key      TEXT NOT NULL UNIQUE,
  number   INTEGER NOT NULL,
  at       INTEGER NOT NULL
) STRICT;
INSERT INTO "seen" VALUES(1,'app:default:a:answered',1,1893456001000);
INSERT INTO "seen" VALUES(2,'app:default:a:run_failed',3,1893456002000);
INSERT INTO "seen" VALUES(3,'app:default:a:command',5,1893456003000);
INSERT INTO "seen" VALUES(4,'app:default:b:cancelled',7,1893456004000);
INSERT INTO "seen" VALUES(5,'app:default:b:stopped',8,1893456006000);
INSERT INTO "seen" VALUES(6,'app:default:b:new_conversation',9,1893456008000);
INSERT INTO "seen" VALUES(7,'app:default:b:command 2',10,1893456009000);
INSERT INTO "seen" VALUES(8,'app:default:c:interrupted',12,1893456010000);
INSERT INTO "seen" VALUES(9,'app:default:c:answered 2',13,1893456011000);
INSERT INTO "seen" VALUES(10,'app:default:d:command 3',15,1893456012000);
INSERT INTO "seen" VALUES(11,'app:default:d:timed_out',17,1893456013000);
INSERT INTO "seen" VALUES(12,'app:default:d:answered 3',18,1893456014000);
INSERT INTO "seen" VALUES(13,'app:default:d:queue_full',19,1893456015000);
INSERT INTO "seen" VALUES(14,'chat:default:ann:invalid',23,1893456086000);
INSERT INTO "seen" VALUES(15,'app:default:e:none',25,1893456087000);
INSERT INTO "seen" VALUES(16,'app:default:e:none 3',26,1893456088000);
INSERT INTO "seen" VALUES(17,'app:default:e:none 2',27,1893456089000);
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
INSERT INTO "sessions" VALUES('a','a8dae96a-ab34-4226-a175-5b52cc31dc00',1,NULL,NULL,NULL,NULL,1893456002000);
INSERT INTO "sessions" VALUES('agent:main:chat:default:direct:ann','c0ffa7e5-73f2-4375-9a97-797bd1b29f98',23,NULL,NULL,NULL,NULL,1893456086000);
INSERT INTO "sessions" VALUES('b','3cbc9c07-c8bb-4b88-af8e-6b7d33fb35b0',10,NULL,NULL,NULL,NULL,1893456009000);
INSERT INTO "sessions" VALUES('c','3ac76778-fbe7-40c3-ba01-75e67b86c302',12,NULL,NULL,NULL,NULL,1893456011000);
INSERT INTO "sessions" VALUES('d','51eaa934-a271-4c4b-9ef5-01fb83f68176',15,'FOLLOWUP',NULL,1,'new',1893456073000);
INSERT INTO "sessions" VALUES('e','7c42dc2b-b6c1-4ea5-afbe-f5d688b556e3',25,NULL,NULL,NULL,NULL,1893456087000);
CREATE TABLE space_logs (
  space    TEXT NOT NULL,
  position INTEGER NOT NULL,
  entry    TEXT NOT NULL,
  UNIQUE (space, position)
) STRICT;
CREATE TABLE space_values (
  space TEXT NOT NULL,
  key   TEXT NOT NULL,
  value TEXT NOT NULL,
  UNIQUE (space, key)
) STRICT;
INSERT INTO "space_values" VALUES('routes','chat:ann:','{"route":{"channel":"chat","account":"default","chat":"ann","thread":null},"session":"agent:main:chat:default:direct:ann","owners":["chat:ann"]}');
CREATE INDEX sessions_by_update ON sessions (updated_at);
CREATE INDEX messages_by_session ON messages (session);
CREATE INDEX messages_open ON messages (number) WHERE open;
CREATE INDEX replies_by_session ON replies (session);
COMMIT;
