V 2 0.40.0
L 3
L 1
S <module> 1 2
A answer=42
L 3
S <module> 0 1
A helper=<dict:1>
L 4
L 5
L 3
S <module> 3 5
A _text_repeat=<fn>
L 11
A _text_without_bom=<fn>
L 18
A _text_file_lines=<fn>
L 31
A _text_table_row=<fn>
L 37
A _text_table=<fn>
L 7
S <module> 2 4
A _csv_quoted_record=<fn>
L 55
A _csv_records=<fn>
L 74
A _csv_fit=<fn>
L 87
A _csv_separator=<fn>
L 98
A _csv_read=<fn>
L 109
A _csv_field=<fn>
L 121
A _csv_line=<fn>
L 129
A _csv_write=<fn>
L 8
S <module> 1 3
A read_lines=<fn>
L 12
A write_lines=<fn>
L 18
A read_csv=<fn>
L 22
A write_csv=<fn>
L 26
A file_copy=<fn>
L 35
A slurp=<fn>
L 4
S <module> 0 1
A io=<dict:6>
L 6
A said=<fn>
L 11
N file_exists=1
N is_dir=0
N mkdir=1
L 12
N read_text=""
N read_bytes=null
N read_bytes_buf=null
N ls=[]
N read_text=""
L 13
X tensor_load=null
L 9
L 19
N read_bytes=null
S _text_file_lines 2 7
A bytes=null
L 20
L 21
L 14
L 7
L 8
N read_text="mine!"
L 15
L 7
L 8
L 7
L 8
L 7
L 8
L 16
L 7
L 8
X tensor_load=[1, 2]
L 17
S <module> 0 1
A db=<dict:2>
L 18
L 19
L 20
A db=<dict:2>
L 21
L 22
L 23
L 7
L 8
N random=0.7183110807827724
