package org.eigenscript.net;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;
import org.eigenscript.platform.Bytes;

/** A client on a plain socket, which sends exactly the bytes that a test gives it. */
final class Wire implements AutoCloseable {
    record Answer(int status, Map<String, String> headers, String body) {
        String summary() {
            return status + " " + body;
        }
    }

    final Socket socket;

    private final InputStream in;

    Wire(int port) throws IOException {
        this(new Socket(InetAddress.ofLiteral(Served.LOOPBACK), port));
    }

    Wire(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout((int) Served.PATIENCE.toMillis());
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
    }

    static String request(String method, String target, String body, String... headers) {
        StringBuilder text = new StringBuilder(method + " " + target + " HTTP/1.1\r\nHost: test\r\n");
        for (String header : headers) {
            text.append(header).append("\r\n");
        }
        return text + (body.isEmpty() ? "" : "Content-Length: " + body.length() + "\r\n") + "\r\n" + body;
    }

    Wire send(String bytes) throws IOException {
        socket.getOutputStream().write(Bytes.encode(bytes));
        return this;
    }

    Answer ask(String method, String target, String body, String... headers) throws IOException {
        return send(request(method, target, body, headers)).answer(!method.equals("HEAD"));
    }

    Answer answer() throws IOException {
        return answer(true);
    }

    Answer answer(boolean hasBody) throws IOException {
        int status = Integer.parseInt(line().split(" ", -1)[1]);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(); !line.isEmpty(); line = line()) {
            headers.put(
                    line.substring(0, line.indexOf(':')),
                    line.substring(line.indexOf(':') + 1).trim());
        }
        return new Answer(
                status, headers, read(hasBody ? Integer.parseInt(headers.getOrDefault("Content-Length", "0")) : 0));
    }

    String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = in.read(); c != '\n'; c = in.read()) {
            if (c < 0) {
                throw new EOFException(line.toString());
            }
            line.append((char) c);
        }
        return line.toString().stripTrailing();
    }

    String read(int count) throws IOException {
        return Bytes.decode(in.readNBytes(count));
    }

    /** All that comes until the peer has finished. */
    String rest() throws IOException {
        return Bytes.decode(in.readAllBytes());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
