V 3 0.40.0
M isFile=0 "script.eigs" "true"
M realPath=0 "script.eigs" "/tmp/recording/script.eigs"
M isFile=0 "/tmp/recording/helper.eigs" "true"
M realPath=0 "/tmp/recording/helper.eigs" "/tmp/recording/helper.eigs"
M readFile=0 "/tmp/recording/helper.eigs" "answer is 42\n"
F "script.eigs"
S <module> 0 1
L 3
F "/tmp/recording/helper.eigs"
S <module> 1 2
L 1
A answer=42
F "script.eigs"
S <module> 0 1
L 3
A helper=<dict:1>
L 4
F "<eigenscript>/lib/io.eigs"
S <module> 1 3
L 6
F "<eigenscript>/lib/_csv.eigs"
S <module> 2 4
L 3
F "<eigenscript>/lib/_text.eigs"
S <module> 3 5
L 3
G _text_repeat=<fn>
L 6
G _text_without_bom=<fn>
L 12
G _text_options=<fn>
L 27
G _text_encoding=<fn>
L 30
G _text_file=<fn>
L 34
G _text_file_lines=<fn>
L 39
G _text_padding=<fn>
L 42
G _text_table_row=<fn>
L 53
G _text_table_cell=<fn>
L 59
G _text_table=<fn>
F "<eigenscript>/lib/_csv.eigs"
S <module> 2 4
L 5
G _csv_options=<fn>
L 15
G _csv_rows=<fn>
L 20
G _csv_table=<fn>
L 30
G _csv_write=<fn>
F "<eigenscript>/lib/io.eigs"
S <module> 1 3
L 9
A read_file=<fn>
L 13
A read_lines=<fn>
L 17
A _io_block=<fn>
L 24
A each_line=<fn>
L 36
A open_lines=<fn>
L 41
A next_line=<fn>
L 54
A write_lines=<fn>
L 58
A append_text=<fn>
L 63
A write_atomic=<fn>
L 69
A read_csv=<fn>
L 75
A write_csv=<fn>
L 79
A file_copy=<fn>
L 83
A slurp=<fn>
L 88
A walk=<fn>
L 93
A glob=<fn>
L 97
A eprint=<fn>
L 101
A ewrite=<fn>
F "script.eigs"
S <module> 0 1
L 4
A io=<dict:16>
L 6
N env_get="someone"
N random=0.459340181275369
N file_exists=true
F "<eigenscript>/lib/io.eigs"
S read_lines 1 6
A path="notes.txt"
L 13
A options=null
L 14
F "<eigenscript>/lib/_text.eigs"
S _text_file_lines 2 7
A name="read_lines"
A path="notes.txt"
A options=null
L 35
S _text_encoding 3 8
A name="read_lines"
A options=null
L 28
S _text_options 4 9
A name="read_lines"
A options=null
A defaults=<dict:1>
L 13
L 14
S _text_file_lines 2 7
L 35
A encoding="utf-8"
L 36
N _text_bytes="one\ntwo\n"
A bytes="one\ntwo\n"
L 37
F "script.eigs"
S <module> 0 1
L 7
D path=1
A path="notes.txt"
L 8
L 9
N read_bytes_buf=b[111, 110, 101, 10, 116, 119, 111, 10]
L 7
A path="absent"
L 8
L 9
E read_bytes_buf=io "read_bytes_buf: cannot read 'absent': No such file or directory"
L 10
D e=2
A e=<dict:4>
L 11
L 12
U 0
N write_text=true
N remove_file=true
L 14
N store_open={"_store_id": 1, "_type": "eigenstore"}
A db=<dict:2>
L 15
A note=<dict:2>
L 16
N store_put="1"
N store_get={"done": true, "grid": b1x2[0, 0], "_id": "1"}
L 17
N store_close=null
L 19
N gfx_open=1
L 20
L 21
N gfx_read=[1, 2, 3]
X gfx_poll=null
X gfx_ticks=1
X gfx_text_width=18
L 22
N audio_open=0
N audio_noise=[-0.4242076563209878, 0.010535406219911891, -0.43835748583392586, 0.39987072105312294, -0.4239961407293009, 0.3318670260690304, -0.4488642063978787, -0.10296854144834455, -0.09363991481882294, 0.047314987534075925, -0.49422278349313586, -0.3717144478278094, 0.46107712303070514, -0.453982097954853, 0.030299317179121488, 0.4222557907640443, -0.48776715842629415, 0.412876204884423, -0.22366787159898394, 0.31172689615950233, 0.006487591007086735, -0.10351471436328907, 0.333966188114708, -0.1608899511191133, 0.3207313714650013, -0.3423566274795071, -0.24393404703956634, -0.18762349461776395, -0.3586847131079338, 0.486738356466784, 0.0284537454000926, 0.34211564320560583, -0.06799499559693345, 0.18648500765881337, 0.07798832233226705, 0.2561389142308208, -0.26514951169055223, 0.08325726112249399, -0.40373456930755225, -0.0613071817224089, 0.4474010497214067, 0.09020974136585025, -0.08266562797361843, 0.40674394218023124]
