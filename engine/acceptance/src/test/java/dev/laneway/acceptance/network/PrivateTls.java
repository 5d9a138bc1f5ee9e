package dev.laneway.acceptance.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Puts TLS in front of servers on loopback, with a certificate from an authority that nobody trusts by default. */
final class PrivateTls implements AutoCloseable {
    private static final String PASSWORD = "test-keys";

    private final Path directory;
    private final SSLContext context = SSLContext.getInstance("TLS");
    private final List<ServerSocket> listeners = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();

    PrivateTls(Path directory, List<String> hosts) throws IOException, GeneralSecurityException, InterruptedException {
        this.directory = directory;
        String names = hosts.stream().map(host -> "dns:" + host).collect(joining(","));
        keytool("-genkeypair -keyalg EC -alias authority -dname CN=authority -ext bc:c");
        keytool("-genkeypair -keyalg EC -alias server -dname CN=server -signer authority -ext san=" + names);
        keytool("-exportcert -rfc -alias authority -file " + authority().getFileName());
        KeyStore keys = KeyStore.getInstance(directory.resolve("keys").toFile(), PASSWORD.toCharArray());
        keys.deleteEntry("authority");
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(keys, PASSWORD.toCharArray());
        context.init(factory.getKeyManagers(), null, null);
    }

    Path authority() {
        return directory.resolve("authority.pem");
    }

    /** The same server's address with TLS, under this name. */
    String front(String host, String plainUrl) throws IOException {
        URI plain = URI.create(plainUrl);
        ServerSocket listener =
                context.getServerSocketFactory().createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        listeners.add(listener);
        Thread.ofPlatform().daemon().start(() -> accept(listener, plain.getPort()));
        return plain.getScheme() + "s://" + host + ":" + listener.getLocalPort() + plain.getPath();
    }

    /** All that clients have sent inside TLS. */
    String received() {
        return received.toString(ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket listener : listeners) {
            listener.close();
        }
    }

    private void accept(ServerSocket listener, int plainPort) {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), plainPort);
                Thread.ofPlatform().daemon().start(() -> copy(client, server, received));
                Thread.ofPlatform().daemon().start(() -> copy(server, client, OutputStream.nullOutputStream()));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void copy(Socket from, Socket to, OutputStream record) {
        byte[] buffer = new byte[16 * 1024];
        try (from;
                to) {
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                record.write(buffer, 0, count);
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException closed) {
            // One side has left, and the other now sees that.
        }
    }

    private void keytool(String arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool");
        builder.command().addAll(List.of((arguments + " -keystore keys -storepass " + PASSWORD).split(" ")));
        Process keytool =
                builder.directory(directory.toFile()).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
    }
}
