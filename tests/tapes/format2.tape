V 2 0.40.0
L 2
S <module> 0 1
A roll=<fn>
L 6
L 3
N random_int=6
S roll 1 2
A face=6
L 4
N random=0.5309721502448781
N random_normal=[[0.1798281440093279, 0.9532792775222296], [0.5457530429928936, 1.4931273302687051]]
N random_hex="0a3ed376"
L 7
N monotonic_ns=6271285961860
N monotonic_ms=6271286.071986
N clock_unix=1798207060.2670484
L 8
N env_get="hello"
N args=["one", "two"]
N getcwd="/home/demo"
N exe_path="/usr/bin/eigenscript"
L 9
N read_line="typed"
N read_line=null
L 10
N mkdir=1
N is_dir=1
N file_exists=0
N ls=["note"]
L 11
N read_text="say \"é\"\\\x09\r\n"
N read_bytes=[115, 97, 121, 32, 34, 195, 169, 34, 92, 9, 13, 10]
N read_bytes_buf=b[115, 97, 121, 32, 34, 195, 169, 34, 92, 9, 13, 10]
L 12
X sha256_file="6a98094d42268b25695e707bc5328175193f17fc2aa0560dc17239ef30934bbc"
X md5_file="6313c0160236453ce5a7e63a44085709"
X tensor_load=[[1, 2.5], [-3, 1e-07]]
L 13
X raw_key=""
X heap_inuse=604048
L 14
L 15
N read_bytes_buf=12
L 16
S <module> 0 1
A tooLarge=<dict:3>
L 17
L 18
L 19
E random_hex=limit "random_hex: 1000000000 digits are too many (the limit is 16777216)"
L 20
A tooLong=<dict:3>
L 21
