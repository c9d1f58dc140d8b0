-- Made by `python -m tools.old_database`.
BEGIN TRANSACTION;
CREATE TABLE access (
	rule TEXT NOT NULL, 
	target TEXT NOT NULL, 
	since_on DOUBLE NOT NULL, 
	PRIMARY KEY (rule, target)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE backups (
	occasion TEXT NOT NULL, 
	begun_on DOUBLE NOT NULL, 
	taken_on DOUBLE NOT NULL, 
	path TEXT NOT NULL, 
	PRIMARY KEY (occasion)
);
CREATE TABLE chat_hands (
	chat_id BIGINT NOT NULL, 
	hand_id BIGINT NOT NULL, 
	PRIMARY KEY (chat_id, hand_id)
);
INSERT INTO "chat_hands" VALUES(2,1);
INSERT INTO "chat_hands" VALUES(3,1);
INSERT INTO "chat_hands" VALUES(5,2);
INSERT INTO "chat_hands" VALUES(6,2);
INSERT INTO "chat_hands" VALUES(8,3);
INSERT INTO "chat_hands" VALUES(9,3);
CREATE TABLE chats (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	private BOOLEAN NOT NULL, 
	reachable BOOLEAN NOT NULL, 
	last_hand_on DOUBLE NOT NULL, 
	"key" TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	name TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	preferences TEXT NOT NULL, active_on DOUBLE DEFAULT '0' NOT NULL, contact TEXT DEFAULT '{}' NOT NULL, activity TEXT DEFAULT '{}' NOT NULL, 
	UNIQUE ("key")
);
INSERT INTO "chats" VALUES(1,1,1,0.0,'hidden:person:user-1000000000001-','hidden','user-1000000000001-','Mei','','{"pictures":false}',1804507200.0,'{}','{}');
INSERT INTO "chats" VALUES(2,0,1,1804507203.0,'hidden:group:group-1000000000000','hidden','group-1000000000000','Friday','','{"pictures":false}',1804507200.0,'{}','{}');
INSERT INTO "chats" VALUES(3,1,1,1804507203.0,'open:person:user-1000000000011-','open','user-1000000000011-','阿强','','{"language":"zh","pictures":false,"zone":"Asia/Shanghai","zone_name":"Shanghai","quiet":[1380,480]}',1804507200.0,'{}','{}');
INSERT INTO "chats" VALUES(4,1,1,0.0,'hidden:person:user-1000000000037-','hidden','user-1000000000037-','Mei','','{"pictures":false}',1804507203.6,'{}','{"was_asked_zone":true}');
INSERT INTO "chats" VALUES(5,0,1,1804507207.2,'hidden:group:group-1000000000036','hidden','group-1000000000036','Friday','','{"pictures":false}',1804507203.6,'{}','{}');
INSERT INTO "chats" VALUES(6,1,1,1804507207.2,'open:person:user-1000000000048-','open','user-1000000000048-','阿强','','{"language":"zh","pictures":false,"zone":"Asia/Shanghai","zone_name":"Shanghai","quiet":[1380,480]}',1804507203.6,'{}','{}');
INSERT INTO "chats" VALUES(7,1,1,0.0,'hidden:person:user-1000000000076-','hidden','user-1000000000076-','Mei','','{"pictures":false}',1804507207.8,'{}','{"was_asked_zone":true}');
INSERT INTO "chats" VALUES(8,0,1,1804507233.6,'hidden:group:group-1000000000075','hidden','group-1000000000075','Friday','','{"pictures":false}',1804507207.8,'{}','{}');
INSERT INTO "chats" VALUES(9,1,1,1804507233.6,'open:person:user-1000000000087-','open','user-1000000000087-','阿强','','{"language":"zh","pictures":false,"zone":"Asia/Shanghai","zone_name":"Shanghai","quiet":[1380,480]}',1804507207.8,'{}','{}');
CREATE TABLE figures (
	person BIGINT NOT NULL, 
	value BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	figure TEXT NOT NULL, 
	PRIMARY KEY (person, game, figure)
);
INSERT INTO "figures" VALUES(1,1,'shuiyu','hands');
INSERT INTO "figures" VALUES(3,1,'shuiyu','hands');
INSERT INTO "figures" VALUES(3,1,'shuiyu','wins');
INSERT INTO "figures" VALUES(3,1,'shuiyu','duels_won');
INSERT INTO "figures" VALUES(4,1,'wind','hands');
INSERT INTO "figures" VALUES(4,1,'wind','catches');
INSERT INTO "figures" VALUES(6,1,'wind','hands');
INSERT INTO "figures" VALUES(7,1,'changpai','hands');
INSERT INTO "figures" VALUES(9,1,'changpai','hands');
CREATE TABLE hands (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	finished_on DOUBLE NOT NULL, 
	game TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	players TEXT NOT NULL, 
	fresh TEXT NOT NULL, 
	record TEXT NOT NULL
, chosen TEXT DEFAULT '[]' NOT NULL, sums TEXT DEFAULT '[]' NOT NULL);
INSERT INTO "hands" VALUES(1,1,1,1804507203.0,'shuiyu','stars','[1, -1, 3]','46db019b4f08072b614421070aa945a2c8859fc1aa766dface0fbd11bdc81c9f','{"game":"shuiyu","options":{"unit":"stars"},"hands":[["9D","3C","5H","7S"],["10C","6C","2D","8C"],["JC","2C","4D","2S"]],"moves":["1 split 10C 8C","1 open","0 split 9D 3C","2 split 4D 2S","2 cover","0 go 1","0 look 2","1 doubt"],"result":[4,0,0]}','[2,3,4,5,6]','[4, 0, 0]');
INSERT INTO "hands" VALUES(2,2,1,1804507207.2,'wind','','[4, -1, 6]','15d09bc793443f9594065535889672255d0ebbbc2b21a95370e6de69db1449e2','{"game":"wind","options":{},"hands":[["JD","5S","QS","AD","9D"],["2S","2D","10D","7D","JC"],["KH","8H","7S","3C","7C"]],"moves":["0 play QS","1 catch","1 play 7D","2 play KH","0 pass","1 catch","1 play 10D","2 pass","0 catch","0 play 5S","1 catch"],"result":[-20,20,-20]}','[0,3,4,7,8,9]','[-20, 20, -20]');
INSERT INTO "hands" VALUES(3,3,1,1804507233.6,'changpai','','[7, -1, 9]','3b2e73fafa444e984a9a2a8f981ee41458da61bbff171b24b28d7775fc69a2eb','{"game":"changpai","options":{},"hands":[["5b","2t","4b","4w","1w","8t","R","H","Q","*","9b","9b","7w","2t","7t","7w","2b","9t","3w","9w","Q","2t","1w"],["6w","8b","2w","3b","8b","9t","5t","3t","7w","9b","1w","7w","6b","7t","Q","7b","7b","2w","1t","1b","9w","4t"],["2b","3w","4w","9t","9b","8w","8t","8t","9t","H","*","4t","9w","8w","2w","8b","7t","3b","6w","H","1b","1t"]],"flips":["5b","2b"],"stock":["1b","R","*","6w","4t","8w","4b","1t","2b","6w","6t","9w","2t","5b","4t","5w","8t","4b","H","8b","3b","3w","7b","Q","6t","8w","3t","5t","1b","3t","4b","6b","3b","6t","5t","6t","7t","5b","3t","R","5w","1w","5t","*","1t","3w","4w","5w","4w","R","6b","5w","2w","7b","6b","*"],"moves":["0 discard 9w","1 discard 2w","2 discard 6w","0 discard 9b","1 discard 9w","2 discard R","0 discard 7w","1 peng","1 discard 3b","2 discard 3b","0 discard 1w","1 discard 1b","2 discard 6w","1 pass","0 discard 9t","2 pass","1 discard 1t","2 discard 7t","0 discard H","2 peng","2 discard 2b","0 discard 9b","1 discard Q","0 peng","0 discard 7w","1 discard 5w","2 discard 8b","1 pass","0 discard 8w","2 peng","2 discard 4w","0 discard 3w","1 discard 9w","2 discard 2t","0 kong","0 discard 1w","1 discard Q","2 discard 6t","0 discard 2b","1 discard 3t","2 discard *","0 discard 5b","1 discard 3t","2 discard 9t","0 discard 1b","1 discard 3b","2 discard 9b","0 discard 1t","1 discard 6t","2 discard 4b","0 discard 5b","1 discard 3t","2 discard 2w","0 discard H","1 discard 2w","2 discard 9w","0 discard 5b","1 discard 1t","2 discard 4b","0 discard 6b","1 discard 6w","2 discard 1b","0 discard 5w","1 discard 9b","2 discard 3w","0 discard 8b","1 pass","1 discard 7b","2 discard 9t","0 discard 4t","2 peng","2 discard 3w"],"result":[0,0,0]}','[0,2,3,5,6,9,10,12,14,17,18,20,21,24,26,28,30,31,33,35,37,38,40,41,43,44,46,47,49,50,52,53,55,56,58,59,61,62,64,65,68,69,71]','[0, 0, 0]');
CREATE TABLE invites (
	table_id BIGINT NOT NULL, 
	code TEXT NOT NULL, 
	expires_on DOUBLE NOT NULL, 
	PRIMARY KEY (table_id), 
	UNIQUE (code)
);
INSERT INTO "invites" VALUES(1,'FEMS30TDR0',1804766400.0);
INSERT INTO "invites" VALUES(2,'90THM5ZV3A',1804766403.6);
INSERT INTO "invites" VALUES(3,'JC5GZRHV7G',1804766407.8);
CREATE TABLE links (
	platform TEXT NOT NULL, 
	link TEXT NOT NULL, 
	PRIMARY KEY (platform)
);
INSERT INTO "links" VALUES('hidden','');
INSERT INTO "links" VALUES('open','https://chat.invalid/bot?start=');
CREATE TABLE members (
	chat_id BIGINT NOT NULL, 
	table_id BIGINT NOT NULL, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (chat_id, table_id)
);
INSERT INTO "members" VALUES(1,1,1);
INSERT INTO "members" VALUES(2,1,1);
INSERT INTO "members" VALUES(3,1,1);
INSERT INTO "members" VALUES(4,2,1);
INSERT INTO "members" VALUES(5,2,1);
INSERT INTO "members" VALUES(6,2,1);
INSERT INTO "members" VALUES(7,3,1);
INSERT INTO "members" VALUES(8,3,1);
INSERT INTO "members" VALUES(9,3,1);
CREATE TABLE "namespaces" (
	namespace TEXT NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	beat_on DOUBLE NOT NULL, generation TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (namespace)
);
INSERT INTO "namespaces" VALUES('',3.42000000000000383684e+01,1804507234.2,'');
CREATE TABLE next_game (
	chat_id BIGINT NOT NULL, 
	person BIGINT NOT NULL, 
	thread TEXT NOT NULL, 
	PRIMARY KEY (chat_id, person)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id BIGINT NOT NULL, 
	prompt BIGINT NOT NULL, 
	queued_at DOUBLE NOT NULL, 
	namespace TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	worker TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	action TEXT NOT NULL, 
	content TEXT NOT NULL
, priority BIGINT DEFAULT '1' NOT NULL, sender BIGINT DEFAULT '0' NOT NULL);
CREATE TABLE pads (
	keeper BIGINT NOT NULL, 
	chat_id BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (keeper)
);
CREATE TABLE pages (
	page TEXT NOT NULL, 
	table_id BIGINT NOT NULL, 
	person BIGINT NOT NULL, 
	namespace TEXT NOT NULL, 
	worker TEXT NOT NULL, 
	PRIMARY KEY (page, table_id)
);
CREATE TABLE platforms (
	namespace TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	sender TEXT NOT NULL, 
	down_at DOUBLE, 
	lost DOUBLE NOT NULL, 
	load DOUBLE NOT NULL, since_on DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (namespace, platform)
);
INSERT INTO "platforms" VALUES('','hidden','',3.42000000000000383684e+01,0.0,0.0,1804507234.2);
INSERT INTO "platforms" VALUES('','open','',3.42000000000000383684e+01,0.0,0.0,1804507234.2);
CREATE TABLE posted (
	chat_id BIGINT NOT NULL, 
	slot TEXT NOT NULL, 
	messages TEXT NOT NULL, 
	posted_at DOUBLE NOT NULL, 
	PRIMARY KEY (chat_id, slot)
);
INSERT INTO "posted" VALUES(2,'1:lobby:0','1000000000008',0.0);
INSERT INTO "posted" VALUES(3,'1:lobby:0','1000000000019',0.0);
INSERT INTO "posted" VALUES(1,'1:hand:2','1000000000032',3.0);
INSERT INTO "posted" VALUES(2,'1:board:2','1000000000033',3.0);
INSERT INTO "posted" VALUES(3,'1:hand:2','1000000000034',3.0);
INSERT INTO "posted" VALUES(5,'2:lobby:0','1000000000044',3.6);
INSERT INTO "posted" VALUES(6,'2:lobby:0','1000000000056',3.6);
INSERT INTO "posted" VALUES(4,'2:hand:2','1000000000071',7.19999999999999840127e+00);
INSERT INTO "posted" VALUES(5,'2:board:2','1000000000072',7.19999999999999840127e+00);
INSERT INTO "posted" VALUES(6,'2:hand:2','1000000000073',7.19999999999999840127e+00);
INSERT INTO "posted" VALUES(8,'3:lobby:0','1000000000083',7.799999999999998046e+00);
INSERT INTO "posted" VALUES(9,'3:lobby:0','1000000000095',7.799999999999998046e+00);
INSERT INTO "posted" VALUES(7,'3:hand:2','1000000000147',3.36000000000000369486e+01);
INSERT INTO "posted" VALUES(8,'3:board:2','1000000000148',3.36000000000000369486e+01);
INSERT INTO "posted" VALUES(9,'3:hand:2','1000000000149',3.36000000000000369486e+01);
CREATE TABLE ratings (
	chat_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	person BIGINT NOT NULL, 
	week BIGINT NOT NULL, 
	week_gain BIGINT NOT NULL, points DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (chat_id, game, person)
);
INSERT INTO "ratings" VALUES(2,'shuiyu',1,2983,-5,995.0);
INSERT INTO "ratings" VALUES(2,'shuiyu',3,2983,5,1005.0);
INSERT INTO "ratings" VALUES(3,'shuiyu',1,2983,-5,995.0);
INSERT INTO "ratings" VALUES(3,'shuiyu',3,2983,5,1005.0);
INSERT INTO "ratings" VALUES(5,'wind',4,2983,0,1000.0);
INSERT INTO "ratings" VALUES(5,'wind',6,2983,0,1000.0);
INSERT INTO "ratings" VALUES(6,'wind',4,2983,0,1000.0);
INSERT INTO "ratings" VALUES(6,'wind',6,2983,0,1000.0);
INSERT INTO "ratings" VALUES(8,'changpai',7,2983,0,1000.0);
INSERT INTO "ratings" VALUES(8,'changpai',9,2983,0,1000.0);
INSERT INTO "ratings" VALUES(9,'changpai',7,2983,0,1000.0);
INSERT INTO "ratings" VALUES(9,'changpai',9,2983,0,1000.0);
CREATE TABLE seen (
	digest BIGINT NOT NULL, 
	seen_on DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "seen" VALUES(3818362781408383743,1804507200.0);
INSERT INTO "seen" VALUES(-9100099135995266994,1804507200.0);
INSERT INTO "seen" VALUES(-4620744597820524145,1804507200.0);
INSERT INTO "seen" VALUES(-8544646045026646237,1804507200.0);
INSERT INTO "seen" VALUES(1494016449121734018,1804507200.0);
INSERT INTO "seen" VALUES(5726374133044470534,1804507200.0);
INSERT INTO "seen" VALUES(1380481213908476431,1804507200.0);
INSERT INTO "seen" VALUES(1862173612111480150,1804507200.0);
INSERT INTO "seen" VALUES(6067573064290382181,1804507200.0);
INSERT INTO "seen" VALUES(-4094980532484057851,1804507200.6);
INSERT INTO "seen" VALUES(-768565426173907046,1804507201.2);
INSERT INTO "seen" VALUES(-387405966452746310,1804507201.8);
INSERT INTO "seen" VALUES(7423840694569471299,1804507202.4);
INSERT INTO "seen" VALUES(-7607415892744537908,1804507203.0);
INSERT INTO "seen" VALUES(8566437308567465365,1804507203.6);
INSERT INTO "seen" VALUES(-6617338589053903837,1804507203.6);
INSERT INTO "seen" VALUES(-818207234381063545,1804507203.6);
INSERT INTO "seen" VALUES(6528257553350377250,1804507203.6);
INSERT INTO "seen" VALUES(3417838958859244596,1804507203.6);
INSERT INTO "seen" VALUES(-8468519601256003889,1804507203.6);
INSERT INTO "seen" VALUES(-9128861475042801997,1804507203.6);
INSERT INTO "seen" VALUES(-6711107694573208869,1804507203.6);
INSERT INTO "seen" VALUES(-5936471514848805481,1804507203.6);
INSERT INTO "seen" VALUES(1622188396456793694,1804507203.6);
INSERT INTO "seen" VALUES(-4334912564222573701,1804507204.2);
INSERT INTO "seen" VALUES(-4110149016013348912,1804507204.8);
INSERT INTO "seen" VALUES(-1917347408417159042,1804507205.4);
INSERT INTO "seen" VALUES(-9150803415324974057,1804507206.0);
INSERT INTO "seen" VALUES(-257297568022969424,1804507206.6);
INSERT INTO "seen" VALUES(-4759518996958643331,1804507207.2);
INSERT INTO "seen" VALUES(3420838858344104894,1804507207.8);
INSERT INTO "seen" VALUES(1655931649168158987,1804507207.8);
INSERT INTO "seen" VALUES(-6621950028730126360,1804507207.8);
INSERT INTO "seen" VALUES(1931906811322829636,1804507207.8);
INSERT INTO "seen" VALUES(7257412858837601945,1804507207.8);
INSERT INTO "seen" VALUES(182821756046620039,1804507207.8);
INSERT INTO "seen" VALUES(3207341979261840484,1804507207.8);
INSERT INTO "seen" VALUES(5340412377099075229,1804507207.8);
INSERT INTO "seen" VALUES(-7104896427256856432,1804507207.8);
INSERT INTO "seen" VALUES(-8583626219884314938,1804507207.8);
INSERT INTO "seen" VALUES(-7756559154548136788,1804507208.4);
INSERT INTO "seen" VALUES(5805798989001642040,1804507209.0);
INSERT INTO "seen" VALUES(9096353303522600221,1804507209.6);
INSERT INTO "seen" VALUES(5870010056789289669,1804507210.2);
INSERT INTO "seen" VALUES(1487276586292294390,1804507210.8);
INSERT INTO "seen" VALUES(-2305896381816505052,1804507211.4);
INSERT INTO "seen" VALUES(-5774158882056617223,1804507212.0);
INSERT INTO "seen" VALUES(7221477557901536424,1804507212.6);
INSERT INTO "seen" VALUES(1313188561124830342,1804507213.2);
INSERT INTO "seen" VALUES(112276398636325174,1804507213.8);
INSERT INTO "seen" VALUES(7167815499518505144,1804507214.4);
INSERT INTO "seen" VALUES(2840129801326137584,1804507215.0);
INSERT INTO "seen" VALUES(6009846028737693237,1804507215.6);
INSERT INTO "seen" VALUES(-2531999722898372111,1804507216.2);
INSERT INTO "seen" VALUES(-3603683473553484902,1804507216.8);
INSERT INTO "seen" VALUES(-3156523050005598083,1804507217.4);
INSERT INTO "seen" VALUES(6680463712106431515,1804507218.0);
INSERT INTO "seen" VALUES(-1620318412160446665,1804507218.6);
INSERT INTO "seen" VALUES(-2458574747973246866,1804507219.2);
INSERT INTO "seen" VALUES(7392783101174134489,1804507219.8);
INSERT INTO "seen" VALUES(-5573862577654024132,1804507220.4);
INSERT INTO "seen" VALUES(-4433080665427525586,1804507221.0);
INSERT INTO "seen" VALUES(-4702292017913642556,1804507221.6);
INSERT INTO "seen" VALUES(2435889242207111626,1804507222.2);
INSERT INTO "seen" VALUES(6566779415303699614,1804507222.8);
INSERT INTO "seen" VALUES(-7328302191151108070,1804507223.4);
INSERT INTO "seen" VALUES(-6586587987685325147,1804507224.0);
INSERT INTO "seen" VALUES(-1348936126427931743,1804507224.6);
INSERT INTO "seen" VALUES(4711148888125117460,1804507225.2);
INSERT INTO "seen" VALUES(8106775427569654598,1804507225.8);
INSERT INTO "seen" VALUES(-8956165767785143555,1804507226.4);
INSERT INTO "seen" VALUES(1096686686596976726,1804507227.0);
INSERT INTO "seen" VALUES(-7231379751733817828,1804507227.6);
INSERT INTO "seen" VALUES(-3686494906188118348,1804507228.2);
INSERT INTO "seen" VALUES(2654275605684798807,1804507228.8);
INSERT INTO "seen" VALUES(986862887492040817,1804507229.4);
INSERT INTO "seen" VALUES(-5282207724874268118,1804507230.0);
INSERT INTO "seen" VALUES(8847558001133129700,1804507230.6);
INSERT INTO "seen" VALUES(-5778437483195519270,1804507231.2);
INSERT INTO "seen" VALUES(-2711575599418958503,1804507231.8);
INSERT INTO "seen" VALUES(7236813740251539221,1804507232.4);
INSERT INTO "seen" VALUES(-8688819437766232048,1804507233.0);
INSERT INTO "seen" VALUES(6092703912190069364,1804507233.6);
INSERT INTO "seen" VALUES(-7472078759707576533,1804507234.2);
CREATE TABLE tables (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	version BIGINT NOT NULL, 
	namespace TEXT NOT NULL, 
	status TEXT NOT NULL, 
	document TEXT NOT NULL, 
	wake_at DOUBLE
, pace TEXT DEFAULT 'live' NOT NULL, phase TEXT DEFAULT 'lobby' NOT NULL, ended_on DOUBLE, waits_for TEXT DEFAULT '' NOT NULL);
INSERT INTO "tables" VALUES(1,27,'','open','{"id":1,"game_id":"shuiyu","options":{"unit":"stars","cap":null,"bank":"rotate","ties":"suit","stakes":"classic"},"turn":600,"opener":1,"secret":"1e2feb89414c343c1027c4d1c386bbc4cd613e30d8f16adf91b7584a2265b1f5","phase":{"type":"playing","hand":{"number":2,"players":[-1,3,1],"parts":[{"computer_turns":1},{},{"own_turns":1}],"hands":[["8D","2H","6S","3C"],["4D","9D","2D","7S"],["9S","10C","2C","QH"]],"flips":[],"stock":[],"fresh":"ffaa1c47c9e00764e29b1b90168ad66d5ad7bb8c83e8c46b49b766a82b26c2b7","moves":["0 split 6S 3C","2 split 10C 9S"],"chosen":[1],"turns":[{"player":3,"serial":3,"clock":{"limit":600.0,"stops":[],"since":3.0,"alarms":{"warn":480.0}},"asked_on":1804507203.0,"surface":"private","due_on":1804507803.0,"shown_deadline":1804507803.0,"downtime":0.0},{"player":1,"serial":5,"clock":{"limit":599.4,"stops":[],"since":3.6,"alarms":{"warn":479.52}},"asked_on":1804507203.6,"surface":"private","due_on":1804507803.0,"shown_deadline":1804507803.0,"downtime":0.0}]}},"home":2,"venues":[{"chat":2},{"chat":3,"private":true}],"seats":[{"player":1,"position":0,"chat":2,"where":{"type":"private"},"serial":5,"active_at":3.6,"thinking":{"split":[0.6,0.6],"go":[0.6],"look":[0.6]},"score":{"total":4,"hands":1}},{"player":-1,"position":1,"where":{"type":"group"},"level":"easy","serial":4,"score":{"hands":1}},{"player":3,"position":2,"chat":3,"where":{"type":"private"},"serial":3,"active_at":1.7999999999999998,"thinking":{"split":[1.2],"cover":[0.6]},"score":{"hands":1}}],"lead":1,"fresh":"3035d2e1dae9d7c73d349f4cb83d4a77c82cb467414e0808b08b26aacc3d7c76","dealt":2,"played":1,"shown":{"1 1:hand:2":276900787,"3 1:hand:2":3954895330,"2 1:board:2":3042085788},"restores":{},"notes":{"hands":1,"biggest":[1,1,4,false],"wins":{"-1":1,"3":1},"last_places":{"1":[1,4]},"feats":{"bluffs_caught":{"-1":1}}}}',483.0,'live','hand',NULL,'');
INSERT INTO "tables" VALUES(2,33,'','open','{"id":2,"game_id":"wind","options":{"base":20,"catch":"smallest","last_word":"off","draw":"off","scoring":"flat","cards":"5"},"turn":86400,"opener":4,"secret":"f3c64af775a89294c2cd789a380208a9ad45f23d3b1a11df587fd2803bab6c39","phase":{"type":"playing","hand":{"number":2,"players":[-1,6,4],"parts":[{"moved_at":1,"computer_turns":1},{"seen":2,"moved_at":2,"own_turns":1},{}],"hands":[["QH","6C","2D","KS","5S"],["4H","10C","10D","QC","3D"],["7C","2S","AS","JH","7S"]],"flips":[],"stock":[],"fresh":"aad06f3a446c1db5e126a5ca581470ee85cf40163169d124c5c9abda9ed2a004","moves":["0 play 5S","1 catch"],"chosen":[1],"turns":[{"player":6,"serial":4,"clock":{"limit":86399.4,"stops":[],"since":7.799999999999998,"alarms":{"warn":69119.52}},"asked_on":1804507207.8,"surface":"private","due_on":1804593607.2,"shown_deadline":1804593607.2,"downtime":0.0,"quiet":["Asia/Shanghai",[1380,480]]}]}},"home":5,"venues":[{"chat":5},{"chat":6,"private":true}],"seats":[{"player":4,"position":0,"chat":5,"where":{"type":"private"},"serial":4,"active_at":7.199999999999998,"thinking":{"play":[0.6,0.6],"pass":[0.6],"catch":[0.6]},"score":{"hands":1}},{"player":-1,"position":1,"where":{"type":"group"},"level":"easy","serial":6,"score":{"total":40,"hands":1}},{"player":6,"position":2,"chat":6,"where":{"type":"private"},"serial":4,"active_at":7.799999999999998,"thinking":{"play":[0.6],"pass":[0.6],"catch":[0.6]},"score":{"hands":1}}],"lead":1,"fresh":"6b1ce04c0f04b04a86c69e019ed6cdc6c5ac58fb96337c199c1fa868064d846a","dealt":2,"played":1,"shown":{"4 2:hand:2":2181364153,"6 2:hand:2":4256688036,"5 2:board:2":556256903},"restores":{},"notes":{"hands":1,"biggest":[-1,1,20,false],"wins":{"-1":1},"feats":{"catches":{"4":1,"-1":3}}}}',69127.32,'slow','hand',NULL,'');
INSERT INTO "tables" VALUES(3,135,'','open','{"id":3,"game_id":"changpai","options":{"wilds":"on","single_wait":"off","settle":"difference","washout":"void","limit":null,"generals":"2","spread":"off","three_olds":"off","doubles":"off","buy":"off"},"turn":43200,"opener":7,"secret":"9d643c25fbb230bbd92a4aa2b410d93c4efbc8d60b21fbac78255d6807923986","phase":{"type":"playing","hand":{"number":2,"players":[-1,9,7],"parts":[{"moved_at":1,"computer_turns":1},{"seen":2,"moved_at":2,"own_turns":1},{}],"hands":[["5w","R","3b","5b","1b","4w","9b","6t","1t","9b","H","9b","4b","8b","5t","2t","7w","4w","5b","8w","Q","4b","3w"],["6t","2b","5t","1w","*","R","8t","5t","6b","8b","Q","2b","*","8b","7b","9w","2w","8w","2t","6t","7t","7t"],["2w","4t","H","9t","1b","2w","3w","5b","7b","5t","1t","9t","5w","3b","8b","7b","6b","1w","3t","R","9w","3w"]],"flips":["7b","8t"],"stock":["3t","7w","*","R","7w","4t","7t","3w","9t","9w","4t","2w","1t","1w","H","*","H","6w","6t","Q","2t","1b","7w","3b","8t","5w","5w","8t","2t","3t","Q","9t","2b","6b","5b","4b","7t","6w","1t","2b","3t","9w","4w","4b","4w","8w","6w","3b","*","1w","9b","8w","6b","6w","1b","4t"],"fresh":"c9151aff192ab95f90754db3e750c0999180fd51abd8bb6b9631e4f34fcce7f7","moves":["0 discard Q","1 discard 6b"],"chosen":[1],"turns":[{"player":7,"serial":23,"clock":{"limit":43200.0,"stops":[],"since":34.20000000000004,"alarms":{"warn":34560.0}},"asked_on":1804507234.2,"surface":"private","due_on":1804550434.2,"shown_deadline":1804550434.2,"downtime":0.0}]}},"home":8,"venues":[{"chat":8},{"chat":9,"private":true}],"seats":[{"player":7,"position":0,"chat":8,"where":{"type":"private"},"serial":23,"active_at":33.000000000000036,"thinking":{"discard":[0.6,0.6,0.6,0.6,0.6,0.6,0.6,0.6]},"score":{"hands":1}},{"player":-1,"position":1,"where":{"type":"group"},"level":"easy","serial":20,"score":{"hands":1}},{"player":9,"position":2,"chat":9,"where":{"type":"private"},"serial":22,"active_at":34.20000000000004,"thinking":{"discard":[0.6,0.6,0.6,0.6,0.6,0.6,0.6,0.6]},"score":{"hands":1}}],"lead":1,"fresh":"466db5a8abc1c32f2a05ec54b92cba223c668ee993b135ed4f5e8d2df817c285","dealt":2,"played":1,"shown":{"7 3:hand:2":4127902840,"9 3:hand:2":4130515456,"8 3:board:2":1729475558},"restores":{},"notes":{"hands":1}}',34594.2,'slow','hand',NULL,'');
CREATE TABLE totals (
	chat_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	hands BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	game TEXT NOT NULL, 
	unit TEXT NOT NULL, stood_in BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (chat_id, period, game, unit, player)
);
INSERT INTO "totals" VALUES(2,1,4,1,'all','shuiyu','stars',0);
INSERT INTO "totals" VALUES(2,-1,0,1,'all','shuiyu','stars',0);
INSERT INTO "totals" VALUES(2,3,0,1,'all','shuiyu','stars',0);
INSERT INTO "totals" VALUES(2,1,4,1,'night','shuiyu','stars',0);
INSERT INTO "totals" VALUES(2,-1,0,1,'night','shuiyu','stars',0);
INSERT INTO "totals" VALUES(2,3,0,1,'night','shuiyu','stars',0);
INSERT INTO "totals" VALUES(3,1,4,1,'all','shuiyu','stars',0);
INSERT INTO "totals" VALUES(3,-1,0,1,'all','shuiyu','stars',0);
INSERT INTO "totals" VALUES(3,3,0,1,'all','shuiyu','stars',0);
INSERT INTO "totals" VALUES(3,1,4,1,'night','shuiyu','stars',0);
INSERT INTO "totals" VALUES(3,-1,0,1,'night','shuiyu','stars',0);
INSERT INTO "totals" VALUES(3,3,0,1,'night','shuiyu','stars',0);
INSERT INTO "totals" VALUES(5,4,-20,1,'all','wind','',0);
INSERT INTO "totals" VALUES(5,-1,20,1,'all','wind','',0);
INSERT INTO "totals" VALUES(5,6,-20,1,'all','wind','',0);
INSERT INTO "totals" VALUES(5,4,-20,1,'night','wind','',0);
INSERT INTO "totals" VALUES(5,-1,20,1,'night','wind','',0);
INSERT INTO "totals" VALUES(5,6,-20,1,'night','wind','',0);
INSERT INTO "totals" VALUES(6,4,-20,1,'all','wind','',0);
INSERT INTO "totals" VALUES(6,-1,20,1,'all','wind','',0);
INSERT INTO "totals" VALUES(6,6,-20,1,'all','wind','',0);
INSERT INTO "totals" VALUES(6,4,-20,1,'night','wind','',0);
INSERT INTO "totals" VALUES(6,-1,20,1,'night','wind','',0);
INSERT INTO "totals" VALUES(6,6,-20,1,'night','wind','',0);
INSERT INTO "totals" VALUES(8,7,0,1,'all','changpai','',0);
INSERT INTO "totals" VALUES(8,-1,0,1,'all','changpai','',0);
INSERT INTO "totals" VALUES(8,9,0,1,'all','changpai','',0);
INSERT INTO "totals" VALUES(8,7,0,1,'night','changpai','',0);
INSERT INTO "totals" VALUES(8,-1,0,1,'night','changpai','',0);
INSERT INTO "totals" VALUES(8,9,0,1,'night','changpai','',0);
INSERT INTO "totals" VALUES(9,7,0,1,'all','changpai','',0);
INSERT INTO "totals" VALUES(9,-1,0,1,'all','changpai','',0);
INSERT INTO "totals" VALUES(9,9,0,1,'all','changpai','',0);
INSERT INTO "totals" VALUES(9,7,0,1,'night','changpai','',0);
INSERT INTO "totals" VALUES(9,-1,0,1,'night','changpai','',0);
INSERT INTO "totals" VALUES(9,9,0,1,'night','changpai','',0);
CREATE TABLE troubles (
	"key" TEXT NOT NULL, 
	text TEXT NOT NULL, 
	first_on DOUBLE NOT NULL, 
	last_on DOUBLE NOT NULL, 
	times BIGINT NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE workers (
	worker TEXT NOT NULL, 
	namespace TEXT NOT NULL, 
	beat_at DOUBLE NOT NULL, platforms TEXT DEFAULT '{}' NOT NULL, about TEXT DEFAULT '{}' NOT NULL, stop_on DOUBLE, 
	PRIMARY KEY (worker)
);
CREATE INDEX tables_due ON tables (namespace, wake_at);
CREATE INDEX members_active ON members (chat_id, active, table_id);
CREATE INDEX members_table ON members (table_id);
CREATE UNIQUE INDEX hands_table ON hands (table_id, number);
CREATE INDEX outbox_unclaimed ON outbox (worker, namespace, platform, id);
CREATE INDEX outbox_chat ON outbox (chat_id);
CREATE INDEX seen_age ON seen (seen_on);
CREATE INDEX outbox_sender ON outbox (sender);
CREATE INDEX ratings_person ON ratings (person);
CREATE INDEX pads_chat ON pads (chat_id);
CREATE INDEX tables_census ON tables (namespace, status, pace, phase);
CREATE INDEX tables_waiting ON tables (waits_for);
CREATE INDEX pages_seat ON pages (table_id, person);
CREATE INDEX pages_worker ON pages (worker);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('chats',9);
INSERT INTO "sqlite_sequence" VALUES('tables',3);
INSERT INTO "sqlite_sequence" VALUES('outbox',305);
INSERT INTO "sqlite_sequence" VALUES('hands',3);
COMMIT;
