package dev.laneway.gateway.terminal;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A TCP relay on loopback that can lose what passes through it, and be unplugged. */
public final class Cable implements AutoCloseable {
    volatile boolean losesRequests;
    volatile boolean losesAnswers;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile boolean unplugged;

    public Cable(int targetPort) throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    relay(listener.accept(), targetPort);
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    public String url() {
        return "ws://127.0.0.1:" + listener.getLocalPort();
    }

    public void unplug() throws IOException {
        unplugged = true;
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    public void plugIn() {
        losesRequests = false;
        losesAnswers = false;
        unplugged = false;
    }

    private void relay(Socket client, int targetPort) throws IOException {
        if (unplugged) {
            client.close();
            return;
        }
        Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
        sockets.addAll(List.of(client, server));
        Thread.startVirtualThread(() -> copy(client, server, true));
        Thread.startVirtualThread(() -> copy(server, client, false));
    }

    private void copy(Socket from, Socket to, boolean requests) {
        try (from;
                to) {
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (!(requests ? losesRequests : losesAnswers)) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException cut) {
            // Both ends are closed, which is how the other side learns of it.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        unplug();
    }
}
