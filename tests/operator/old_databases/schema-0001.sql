-- Made by `python -m tools.old_database`.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
	rested_at DOUBLE NOT NULL, 
	"key" TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	name TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	preferences TEXT NOT NULL, 
	UNIQUE ("key")
);
INSERT INTO "chats" VALUES(1,1,1,0.0,0.0,'hidden:person:user-1000000000001-','hidden','user-1000000000001-','Mei','','{"pictures": false}');
INSERT INTO "chats" VALUES(2,0,1,1804507203.0,0.0,'hidden:group:group-1000000000000','hidden','group-1000000000000','Friday','','{"pictures": false}');
INSERT INTO "chats" VALUES(3,1,1,1804507203.0,0.0,'open:person:user-1000000000011-','open','user-1000000000011-','阿强','','{"language": "zh", "zone": "Asia/Shanghai", "pictures": false}');
INSERT INTO "chats" VALUES(4,1,1,0.0,0.0,'hidden:person:user-1000000000037-','hidden','user-1000000000037-','Mei','','{"pictures": false}');
INSERT INTO "chats" VALUES(5,0,1,1804507208.4,0.0,'hidden:group:group-1000000000036','hidden','group-1000000000036','Friday','','{"pictures": false}');
INSERT INTO "chats" VALUES(6,1,1,1804507208.4,0.0,'open:person:user-1000000000047-','open','user-1000000000047-','阿强','','{"language": "zh", "zone": "Asia/Shanghai", "pictures": false}');
INSERT INTO "chats" VALUES(7,1,1,0.0,0.0,'hidden:person:user-1000000000077-','hidden','user-1000000000077-','Mei','','{"pictures": false}');
INSERT INTO "chats" VALUES(8,0,1,1804507225.2,0.0,'hidden:group:group-1000000000076','hidden','group-1000000000076','Friday','','{"pictures": false}');
INSERT INTO "chats" VALUES(9,1,1,1804507225.2,0.0,'open:person:user-1000000000087-','open','user-1000000000087-','阿强','','{"language": "zh", "zone": "Asia/Shanghai", "pictures": false}');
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
INSERT INTO "figures" VALUES(7,20,'changpai','best_hu');
INSERT INTO "figures" VALUES(9,1,'changpai','hands');
INSERT INTO "figures" VALUES(9,30,'changpai','best_hu');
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
);
INSERT INTO "hands" VALUES(1,1,1,1804507203.0,'shuiyu','stars','[1, -1, 3]','46db019b4f08072b614421070aa945a2c8859fc1aa766dface0fbd11bdc81c9f','{"game":"shuiyu","options":{"unit":"stars"},"hands":[["9D","3C","5H","7S"],["10C","6C","2D","8C"],["JC","2C","4D","2S"]],"moves":["1 split 10C 8C","1 open","0 split 9D 3C","2 split 4D 2S","2 cover","0 go 1","0 look 2","1 doubt"],"result":[4,0,0]}');
INSERT INTO "hands" VALUES(2,2,1,1804507208.4,'wind','','[4, -1, 6]','6eac2ba2c2592a117592f9f2f936671fb0116ee9768ff624201a88ab9aa4e0cc','{"game":"wind","options":{},"hands":[["4H","7S","6D","3D","9D"],["8C","2D","AH","KD","KC"],["8H","2S","4S","2C","10S"]],"moves":["0 play 7S","1 catch","1 play KD KC","2 pass","0 pass","1 play AH","2 play 2C","0 pass","1 pass","2 play 4S","0 catch","0 play 9D","1 catch"],"result":[-20,20,-20]}');
INSERT INTO "hands" VALUES(3,3,1,1804507225.2,'changpai','','[9, 7, -1]','b54511f9824d52e800a752692057fbb3502cbf7e51671b4c8afbe143a61184de','{"game":"changpai","options":{},"hands":[["3w","Q","8t","5w","9t","5t","9t","5t","1t","5b","3b","7w","4w","3w","1t","2b","1w","Q","*","1b","R","R","6t"],["9b","3b","7t","1w","5t","2t","2w","6w","1b","8b","1t","7w","5w","7w","2w","7t","8w","4b","2b","3t","4w","8w"],["9w","1w","4b","2t","5b","3t","3w","H","9w","2b","2w","6b","4t","3w","5t","4t","3t","8b","8t","8b","6w","7t"]],"flips":["1b","8b"],"stock":["*","8w","6w","1t","4w","R","H","3b","9w","5w","3t","5w","6t","2b","6w","6b","8t","4t","*","5b","4t","7b","1b","7b","R","8t","7b","7t","9b","9w","Q","1w","6t","Q","9t","6t","9b","H","2w","2t","4b","*","6b","8w","9b","4w","H","7w","4b","3b","7b","6b","9t","2t","*","5b"],"moves":["0 discard *","1 discard 5w","2 discard 2b","0 discard 3b","1 discard 3b","2 discard 8b","0 discard Q","1 discard 1t","0 peng","0 discard 5w","1 discard 5t","0 pass","2 discard 7t","1 pass","0 discard 4w","1 discard H","2 discard H","0 discard 5w","1 discard 8w","2 discard 6w","0 discard 7w","1 pass","1 discard 1w","2 discard 4t","0 discard 6t","1 discard 8w","2 discard 4t","0 discard Q","1 discard *","2 discard 6w","0 discard 1b","1 peng","1 discard 1t","2 discard 8w","0 discard 6w","1 discard 2w","2 win"],"result":[0,-30,30]}');
CREATE TABLE invites (
	table_id BIGINT NOT NULL, 
	code TEXT NOT NULL, 
	expires_on DOUBLE NOT NULL, 
	PRIMARY KEY (table_id), 
	UNIQUE (code)
);
INSERT INTO "invites" VALUES(1,'FEMS30TDR0',1804766400.0);
INSERT INTO "invites" VALUES(2,'90THM5ZV3A',1804766403.6);
INSERT INTO "invites" VALUES(3,'1PZJC5GZRH',1804766409.0);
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
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id BIGINT NOT NULL, 
	prompt BIGINT NOT NULL, 
	queued_at DOUBLE NOT NULL, 
	realm TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	worker TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	action TEXT NOT NULL, 
	letter TEXT NOT NULL
);
CREATE TABLE posted (
	chat_id BIGINT NOT NULL, 
	prompt BIGINT NOT NULL, 
	slot TEXT NOT NULL, 
	messages TEXT NOT NULL, 
	posted_at DOUBLE NOT NULL, 
	prompted_at DOUBLE NOT NULL, 
	PRIMARY KEY (chat_id, slot)
);
INSERT INTO "posted" VALUES(1,5,'1:hand:2','1000000000032',3.0,3.6);
INSERT INTO "posted" VALUES(2,0,'1:board:2','1000000000033',3.0,3.0);
INSERT INTO "posted" VALUES(3,3,'1:hand:2','1000000000034',3.0,3.0);
INSERT INTO "posted" VALUES(4,6,'2:hand:2','1000000000072',8.39999999999999857891e+00,8.99999999999999822364e+00);
INSERT INTO "posted" VALUES(5,0,'2:board:2','1000000000073',8.39999999999999857891e+00,8.39999999999999857891e+00);
INSERT INTO "posted" VALUES(6,4,'2:hand:2','1000000000074',8.39999999999999857891e+00,8.39999999999999857891e+00);
INSERT INTO "posted" VALUES(7,15,'3:hand:2','1000000000130',2.52000000000000170521e+01,2.52000000000000170521e+01);
INSERT INTO "posted" VALUES(8,0,'3:board:2','1000000000131',2.52000000000000170521e+01,2.52000000000000170521e+01);
INSERT INTO "posted" VALUES(9,14,'3:hand:2','1000000000132',2.52000000000000170521e+01,2.58000000000000184741e+01);
CREATE TABLE realms (
	realm TEXT NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	beat_on DOUBLE NOT NULL, 
	PRIMARY KEY (realm)
);
INSERT INTO "realms" VALUES('',2.58000000000000184741e+01,1804507225.8);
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
INSERT INTO "seen" VALUES(5167425698162884495,1804507203.6);
INSERT INTO "seen" VALUES(7046972458153963255,1804507203.6);
INSERT INTO "seen" VALUES(598775606420532692,1804507203.6);
INSERT INTO "seen" VALUES(-6731542420199244063,1804507203.6);
INSERT INTO "seen" VALUES(8957846671943472248,1804507203.6);
INSERT INTO "seen" VALUES(-5298029003139684443,1804507203.6);
INSERT INTO "seen" VALUES(5493561944582221474,1804507204.2);
INSERT INTO "seen" VALUES(-6868401154603194672,1804507204.8);
INSERT INTO "seen" VALUES(7607656329826311350,1804507205.4);
INSERT INTO "seen" VALUES(1156218545595320341,1804507206.0);
INSERT INTO "seen" VALUES(-4279503374712470297,1804507206.6);
INSERT INTO "seen" VALUES(5874197929852356704,1804507207.2);
INSERT INTO "seen" VALUES(-4759518996958643331,1804507207.8);
INSERT INTO "seen" VALUES(-4921297966880255764,1804507208.4);
INSERT INTO "seen" VALUES(6685584909349270150,1804507209.0);
INSERT INTO "seen" VALUES(6248170999241553021,1804507209.0);
INSERT INTO "seen" VALUES(8495058128630691306,1804507209.0);
INSERT INTO "seen" VALUES(-5809958332591587052,1804507209.0);
INSERT INTO "seen" VALUES(7257412858837601945,1804507209.0);
INSERT INTO "seen" VALUES(182821756046620039,1804507209.0);
INSERT INTO "seen" VALUES(3207341979261840484,1804507209.0);
INSERT INTO "seen" VALUES(5340412377099075229,1804507209.0);
INSERT INTO "seen" VALUES(-7104896427256856432,1804507209.0);
INSERT INTO "seen" VALUES(-8583626219884314938,1804507209.0);
INSERT INTO "seen" VALUES(-8122939377209498923,1804507209.6);
INSERT INTO "seen" VALUES(6406995448348301571,1804507210.2);
INSERT INTO "seen" VALUES(5805798989001642040,1804507210.8);
INSERT INTO "seen" VALUES(9096353303522600221,1804507211.4);
INSERT INTO "seen" VALUES(5870010056789289669,1804507212.0);
INSERT INTO "seen" VALUES(1487276586292294390,1804507212.6);
INSERT INTO "seen" VALUES(-2305896381816505052,1804507213.2);
INSERT INTO "seen" VALUES(-7424104111173344305,1804507213.8);
INSERT INTO "seen" VALUES(4596946395941528287,1804507214.4);
INSERT INTO "seen" VALUES(8898517681129938413,1804507215.0);
INSERT INTO "seen" VALUES(3495022790741865056,1804507215.6);
INSERT INTO "seen" VALUES(-9160837402056561990,1804507216.2);
INSERT INTO "seen" VALUES(-2097885682164539112,1804507216.8);
INSERT INTO "seen" VALUES(4846663416856311299,1804507217.4);
INSERT INTO "seen" VALUES(-2531999722898372111,1804507218.0);
INSERT INTO "seen" VALUES(-3603683473553484902,1804507218.6);
INSERT INTO "seen" VALUES(-3156523050005598083,1804507219.2);
INSERT INTO "seen" VALUES(-1712666697738419210,1804507219.8);
INSERT INTO "seen" VALUES(3298551855722488179,1804507220.4);
INSERT INTO "seen" VALUES(-8324907730977284222,1804507221.0);
INSERT INTO "seen" VALUES(825369112996072083,1804507221.6);
INSERT INTO "seen" VALUES(-4076035494320054019,1804507222.2);
INSERT INTO "seen" VALUES(-6484088082973941963,1804507222.8);
INSERT INTO "seen" VALUES(-7103147014573093055,1804507223.4);
INSERT INTO "seen" VALUES(2435889242207111626,1804507224.0);
INSERT INTO "seen" VALUES(6566779415303699614,1804507224.6);
INSERT INTO "seen" VALUES(-7328302191151108070,1804507225.2);
INSERT INTO "seen" VALUES(1096686686596976726,1804507225.8);
CREATE TABLE tables (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	version BIGINT NOT NULL, 
	realm TEXT NOT NULL, 
	status TEXT NOT NULL, 
	document TEXT NOT NULL, 
	wake_at DOUBLE
);
INSERT INTO "tables" VALUES(1,20,'','open','{"id":1,"game_id":"shuiyu","options":{"unit":"stars","cap":null,"bank":"rotate","ties":"suit"},"turn":600,"opener":1,"secret":"1e2feb89414c343c1027c4d1c386bbc4cd613e30d8f16adf91b7584a2265b1f5","most_hands":null,"hints":true,"reveal":true,"fresh":"3035d2e1dae9d7c73d349f4cb83d4a77c82cb467414e0808b08b26aacc3d7c76","seats":[{"player":1,"chat":2,"level":"strong","total":4,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":5,"seen":0,"last_move":"","active_at":3.6,"told_closed":false,"secret_figures":{}},{"player":-1,"chat":0,"level":"easy","total":0,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":4,"seen":0,"last_move":"","active_at":-1000000000.0,"told_closed":false,"secret_figures":{}},{"player":3,"chat":3,"level":"strong","total":0,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":3,"seen":0,"last_move":"","active_at":1.7999999999999998,"told_closed":false,"secret_figures":{}}],"venues":[{"chat":2,"thread":"","private":false},{"chat":3,"thread":"","private":true}],"phase":"hand","until":3.0,"paused":"","closing":false,"closed":false,"hand":{"number":2,"players":[-1,3,1],"hands":[["8D","2H","6S","3C"],["4D","9D","2D","7S"],["9S","10C","2C","QH"]],"flips":[],"stock":[],"fresh":"ffaa1c47c9e00764e29b1b90168ad66d5ad7bb8c83e8c46b49b766a82b26c2b7","moves":["0 split 6S 3C","2 split 10C 9S"],"turns":[{"player":3,"serial":3,"asked_at":3.0,"deadline":603.0,"deadline_on":1804507803.0,"warn_at":483.0,"ping_at":null,"started":false,"waited":0,"warned":false,"secret":false,"by_computer":false,"zone":"UTC","quiet":[]},{"player":1,"serial":5,"asked_at":3.6,"deadline":603.0,"deadline_on":1804507803.0,"warn_at":483.12,"ping_at":null,"started":false,"waited":0,"warned":false,"secret":false,"by_computer":false,"zone":"UTC","quiet":[]}],"timeouts":[],"held_until":null},"dealt":2,"played":1,"leader":-1,"votes":{},"shown":{"1 1:hand:2":2501221191,"3 1:hand:2":3690064529,"2 1:board:2":4237597517},"rematch":0}',483.0);
INSERT INTO "tables" VALUES(2,27,'','open','{"id":2,"game_id":"wind","options":{"base":20,"catch":"smallest","last_word":"off","draw":"off","scoring":"flat"},"turn":86400,"opener":4,"secret":"f3c64af775a89294c2cd789a380208a9ad45f23d3b1a11df587fd2803bab6c39","most_hands":null,"hints":true,"reveal":true,"fresh":"3f83021e1f4b7b02b3d13c07d289c06e531d5a5da8bc6ea0a00601fa01e7a148","seats":[{"player":4,"chat":5,"level":"strong","total":0,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":6,"seen":0,"last_move":"","active_at":8.399999999999999,"told_closed":false,"secret_figures":{}},{"player":-1,"chat":0,"level":"easy","total":40,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":6,"seen":0,"last_move":"","active_at":-1000000000.0,"told_closed":false,"secret_figures":{}},{"player":6,"chat":6,"level":"strong","total":0,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":4,"seen":2,"last_move":"","active_at":8.999999999999998,"told_closed":false,"secret_figures":{}}],"venues":[{"chat":5,"thread":"","private":false},{"chat":6,"thread":"","private":true}],"phase":"hand","until":8.399999999999999,"paused":"","closing":false,"closed":false,"hand":{"number":2,"players":[-1,6,4],"hands":[["QD","3D","KH","JD","5H"],["8S","JC","AD","7S","6S"],["4D","4C","KS","7H","10H"]],"flips":[],"stock":[],"fresh":"e9425f0ee7d3b81425ca8be715695a40ecafc6b37606061a45da4e6c0967c081","moves":["0 play JD QD KH","1 pass"],"turns":[{"player":4,"serial":6,"asked_at":8.999999999999998,"deadline":86409.0,"deadline_on":1804593609.0,"warn_at":69129.0,"ping_at":null,"started":false,"waited":0,"warned":false,"secret":false,"by_computer":false,"zone":"UTC","quiet":[]}],"timeouts":[],"held_until":null},"dealt":2,"played":1,"leader":-1,"votes":{},"shown":{"4 2:hand:2":350722962,"6 2:hand:2":3644716998,"5 2:board:2":1776659066},"rematch":0}',69129.0);
INSERT INTO "tables" VALUES(3,56,'','open','{"id":3,"game_id":"changpai","options":{"wilds":"on","single_wait":"off","settle":"difference","washout":"void","limit":null},"turn":43200,"opener":7,"secret":"78255d6807923986bb968a437d5c8dfc5eda92d864ac5db9d707107e855c3844","most_hands":null,"hints":true,"reveal":true,"fresh":"ccbb5c9b4ff5175eadf09136f9119dbde738c038efc4f02a693fa614d2ad3f6a","seats":[{"player":7,"chat":8,"level":"strong","total":-30,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":15,"seen":1,"last_move":"","active_at":25.80000000000002,"told_closed":false,"secret_figures":{}},{"player":-1,"chat":0,"level":"easy","total":30,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":11,"seen":0,"last_move":"","active_at":-1000000000.0,"told_closed":false,"secret_figures":{}},{"player":9,"chat":9,"level":"strong","total":0,"hands":1,"gone":false,"misses":0,"stand_in":false,"plans":[],"serial":14,"seen":0,"last_move":"","active_at":24.600000000000016,"told_closed":false,"secret_figures":{}}],"venues":[{"chat":8,"thread":"","private":false},{"chat":9,"thread":"","private":true}],"phase":"hand","until":25.200000000000017,"paused":"","closing":false,"closed":false,"hand":{"number":2,"players":[7,-1,9],"hands":[["5t","4w","5w","4b","5b","3w","9w","9t","2t","7w","5t","*","H","2w","Q","R","8w","8t","Q","4b","2t","4w","3t"],["8b","9w","5w","2w","9b","9t","4w","Q","2b","6w","1w","1b","9b","2b","7b","9t","4b","5t","1t","1b","H","2w"],["*","7t","5t","2w","6b","8w","2b","5w","6w","R","3b","5b","7t","R","3b","6b","1w","1b","3w","1w","4t","2t"]],"flips":["3t","6t"],"stock":["1t","7b","3w","7w","8w","6t","H","7t","7w","8b","9b","4t","4w","3w","1t","6w","3t","*","4b","*","1w","1b","9b","3b","9t","5b","H","9w","3b","7b","9w","8b","7b","6b","8t","8t","2b","6t","1t","5w","6t","R","4t","2t","3t","7w","5b","7t","8t","4t","6b","*","Q","6w","8w","8b"],"fresh":"9ed8367bfcb573223de4434c786446c45aac44da29c39e3b1a0a2d8d1b678bde","moves":["0 discard 4b","1 discard 1w"],"turns":[{"player":9,"serial":14,"asked_at":25.80000000000002,"deadline":3625.8,"deadline_on":1804510825.8,"warn_at":2905.8,"ping_at":null,"started":false,"waited":0,"warned":false,"secret":true,"by_computer":false,"zone":"Asia/Shanghai","quiet":[]}],"timeouts":[],"held_until":null},"dealt":2,"played":1,"leader":7,"votes":{},"shown":{"7 3:hand:2":439916743,"9 3:hand:2":2462547827,"8 3:board:2":850837341},"rematch":0}',2905.8);
CREATE TABLE totals (
	chat_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	hands BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	game TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	PRIMARY KEY (chat_id, period, game, unit, player)
);
INSERT INTO "totals" VALUES(2,1,4,1,'all','shuiyu','stars');
INSERT INTO "totals" VALUES(2,-1,0,1,'all','shuiyu','stars');
INSERT INTO "totals" VALUES(2,3,0,1,'all','shuiyu','stars');
INSERT INTO "totals" VALUES(2,1,4,1,'night','shuiyu','stars');
INSERT INTO "totals" VALUES(2,-1,0,1,'night','shuiyu','stars');
INSERT INTO "totals" VALUES(2,3,0,1,'night','shuiyu','stars');
INSERT INTO "totals" VALUES(3,1,4,1,'all','shuiyu','stars');
INSERT INTO "totals" VALUES(3,-1,0,1,'all','shuiyu','stars');
INSERT INTO "totals" VALUES(3,3,0,1,'all','shuiyu','stars');
INSERT INTO "totals" VALUES(3,1,4,1,'night','shuiyu','stars');
INSERT INTO "totals" VALUES(3,-1,0,1,'night','shuiyu','stars');
INSERT INTO "totals" VALUES(3,3,0,1,'night','shuiyu','stars');
INSERT INTO "totals" VALUES(5,4,-20,1,'all','wind','');
INSERT INTO "totals" VALUES(5,-1,20,1,'all','wind','');
INSERT INTO "totals" VALUES(5,6,-20,1,'all','wind','');
INSERT INTO "totals" VALUES(5,4,-20,1,'night','wind','');
INSERT INTO "totals" VALUES(5,-1,20,1,'night','wind','');
INSERT INTO "totals" VALUES(5,6,-20,1,'night','wind','');
INSERT INTO "totals" VALUES(6,4,-20,1,'all','wind','');
INSERT INTO "totals" VALUES(6,-1,20,1,'all','wind','');
INSERT INTO "totals" VALUES(6,6,-20,1,'all','wind','');
INSERT INTO "totals" VALUES(6,4,-20,1,'night','wind','');
INSERT INTO "totals" VALUES(6,-1,20,1,'night','wind','');
INSERT INTO "totals" VALUES(6,6,-20,1,'night','wind','');
INSERT INTO "totals" VALUES(8,9,0,1,'all','changpai','');
INSERT INTO "totals" VALUES(8,7,-30,1,'all','changpai','');
INSERT INTO "totals" VALUES(8,-1,30,1,'all','changpai','');
INSERT INTO "totals" VALUES(8,9,0,1,'night','changpai','');
INSERT INTO "totals" VALUES(8,7,-30,1,'night','changpai','');
INSERT INTO "totals" VALUES(8,-1,30,1,'night','changpai','');
INSERT INTO "totals" VALUES(9,9,0,1,'all','changpai','');
INSERT INTO "totals" VALUES(9,7,-30,1,'all','changpai','');
INSERT INTO "totals" VALUES(9,-1,30,1,'all','changpai','');
INSERT INTO "totals" VALUES(9,9,0,1,'night','changpai','');
INSERT INTO "totals" VALUES(9,7,-30,1,'night','changpai','');
INSERT INTO "totals" VALUES(9,-1,30,1,'night','changpai','');
CREATE TABLE workers (
	worker TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	PRIMARY KEY (worker)
);
CREATE INDEX tables_due ON tables (realm, wake_at);
CREATE INDEX members_active ON members (chat_id, active, table_id);
CREATE INDEX members_table ON members (table_id);
CREATE UNIQUE INDEX hands_table ON hands (table_id, number);
CREATE INDEX outbox_unclaimed ON outbox (worker, realm, platform, id);
CREATE INDEX outbox_chat ON outbox (chat_id);
CREATE INDEX seen_age ON seen (seen_on);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('chats',9);
INSERT INTO "sqlite_sequence" VALUES('tables',3);
INSERT INTO "sqlite_sequence" VALUES('outbox',228);
INSERT INTO "sqlite_sequence" VALUES('hands',3);
COMMIT;
