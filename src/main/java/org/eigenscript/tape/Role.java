package org.eigenscript.tape;

/**
 * What a tape does about a builtin. The names are here, not with the builtins, because they are part of the format: an
 * old tape falls out of step if {@link #RECORDED} gains or loses one. A new source of input is {@link #EXTRA}.
 */
enum Role {
    LIVE,
    RECORDED,
    /** Recorded, but live when the tape has no record of it next. */
    EXTRA,
    /** It deals with another process or thread, which a replay cannot stand in for. */
    REFUSED;

    static Role of(String builtin) {
        return switch (builtin) {
            case "random", "random_int", "random_normal", "random_hex" -> RECORDED;
            case "monotonic_ns", "monotonic_ms", "clock_unix" -> RECORDED;
            case "env_get", "args", "getcwd", "exe_path", "read_line" -> RECORDED;
            case "read_text", "read_bytes", "read_bytes_buf", "file_exists", "is_dir", "ls", "mkdir" -> RECORDED;
            case "net_listen", "net_port", "net_accept", "net_dial", "net_recv", "net_send" -> RECORDED;
            case "http_post", "http_request_body", "http_request_headers", "http_session_id" -> RECORDED;
            case "_http_fetch" -> EXTRA;
            case "http_serve", "http_early_bind" -> REFUSED;
            case "sha256_file", "md5_file", "tensor_load", "raw_key", "heap_inuse" -> EXTRA;
            case "proc_spawn", "proc_write", "proc_read", "proc_read_line", "proc_read_buf" -> REFUSED;
            case "proc_close", "proc_wait", "exec_capture", "recv", "try_recv", "recv_timeout" -> REFUSED;
            default -> LIVE;
        };
    }
}
