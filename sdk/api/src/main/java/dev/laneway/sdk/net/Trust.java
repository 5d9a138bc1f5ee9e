package dev.laneway.sdk.net;

import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The roots that a server's certificate may lead to, in the two forms that clients take. */
record Trust(SSLContext context, X509TrustManager manager) {
    static Trust ofJvm() {
        try {
            return new Trust(SSLContext.getDefault(), managerOf(null));
        } catch (GeneralSecurityException e) {
            throw unusable(e);
        }
    }

    /** The JVM's roots stay, so that a file with only a company's own authority does not cut off every other host. */
    static Trust ofJvmAnd(List<Certificate> added) {
        try {
            Set<Certificate> roots = new LinkedHashSet<>(List.of(managerOf(null).getAcceptedIssuers()));
            roots.addAll(added);
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            int number = 0;
            for (Certificate root : roots) {
                store.setCertificateEntry("root-" + number++, root);
            }
            X509TrustManager manager = managerOf(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(clientKeys(), new TrustManager[] {manager}, null);
            return new Trust(context, manager);
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(e);
        }
    }

    private static X509TrustManager managerOf(@Nullable KeyStore roots) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(roots);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    /** The client certificate of the JVM's default context, which does not give its own away. */
    private static KeyManager[] clientKeys() throws GeneralSecurityException, IOException {
        String file = System.getProperty("javax.net.ssl.keyStore", "");
        if (file.isEmpty()) {
            return new KeyManager[0];
        }
        char[] password =
                System.getProperty("javax.net.ssl.keyStorePassword", "").toCharArray();
        KeyStore keys =
                KeyStore.getInstance(System.getProperty("javax.net.ssl.keyStoreType", KeyStore.getDefaultType()));
        try (InputStream in = file.equals("NONE") ? null : Files.newInputStream(Path.of(file))) {
            keys.load(in, password);
        }
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(keys, password);
        return factory.getKeyManagers();
    }

    private static SetupException unusable(Exception cause) {
        return new SetupException("TLS cannot be set up; check the javax.net.ssl properties: " + cause, cause);
    }
}
