package com.example.irc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A person on the server, who speaks the protocol directly. */
final class IrcUser implements AutoCloseable {
    private static final Pattern MESSAGE = Pattern.compile(":(\\w+)!\\S+ PRIVMSG (\\S+) :(.*)");

    private final Socket socket;
    private final BufferedReader lines;
    private final List<Heard> heard = new ArrayList<>();

    IrcUser(Ngircd server, String nick) throws IOException {
        socket = new Socket(InetAddress.getByName("127.0.0.1"), server.port());
        socket.setSoTimeout(30_000);
        lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        write("NICK " + nick + "\r\nUSER " + nick + " 0 * :" + nick);
        readUntil(" 001 ");
    }

    /** Returns once the server has dealt with the command. */
    void command(String line) throws IOException {
        write(line);
        catchUp();
    }

    List<Heard> heard() throws IOException {
        catchUp();
        return List.copyOf(heard);
    }

    private void catchUp() throws IOException {
        write("PING :caught-up");
        readUntil(":caught-up");
    }

    private void write(String line) throws IOException {
        socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
    }

    void readUntil(String marker) throws IOException {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            Matcher message = MESSAGE.matcher(line);
            if (message.matches()) {
                heard.add(new Heard(message.group(2), message.group(3)));
            } else if (line.contains(marker)) {
                return;
            }
        }
        throw new IOException("The server closed the connection");
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    record Heard(String target, String text) {}
}
