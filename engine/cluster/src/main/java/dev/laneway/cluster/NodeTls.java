package dev.laneway.cluster;

import com.google.common.hash.Hashing;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.apache.pekko.remote.artery.tcp.SSLEngineProvider;
import scala.Option;

/**
 * TLS in which both ends show a certificate. A node makes its key in memory, and writes the key's fingerprint into its
 * row. It trusts the keys of the rows and no others, so only who can write to the database can connect, and neither the
 * database nor its backups hold a secret.
 */
final class NodeTls implements SSLEngineProvider {
    /** Without the optimizing compiler, which the launcher turns off on small machines, it is four times as fast as AES. */
    private static final String PREFERRED = "TLS_CHACHA20_POLY1305_SHA256";

    private final Rows trust;
    private final String fingerprint;
    private final SSLContext context;

    /** @param isTrusted is asked about a fingerprint, and must not block */
    NodeTls(Predicate<String> isTrusted) {
        trust = new Rows(isTrusted);
        // The row says how long the key is valid, so the machines' clocks need not agree.
        HeldCertificate own = new HeldCertificate.Builder()
                .commonName("Laneway node")
                .validityInterval(0, Instant.parse("9999-01-01T00:00:00Z").toEpochMilli())
                .build();
        fingerprint = fingerprintOf(own.certificate());
        KeyManager keys =
                new HandshakeCertificates.Builder().heldCertificate(own).build().keyManager();
        try {
            context = SSLContext.getInstance("TLSv1.3");
            context.init(new KeyManager[] {keys}, new TrustManager[] {trust}, null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK has no TLS 1.3", e);
        }
    }

    String fingerprint() {
        return fingerprint;
    }

    SSLContext context() {
        return context;
    }

    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
        SSLEngine engine = engine(false);
        engine.setNeedClientAuth(true);
        return engine;
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
        return engine(true);
    }

    @Override
    public Option<Throwable> verifyClientSession(String host, SSLSession session) {
        return verifyServerSession(host, session);
    }

    /** A session that is resumed does not pass the trust manager again. */
    @Override
    public Option<Throwable> verifyServerSession(String host, SSLSession session) {
        try {
            trust.check(session.getPeerCertificates());
            return Option.empty();
        } catch (CertificateException | SSLPeerUnverifiedException refused) {
            return Option.apply(refused);
        }
    }

    private SSLEngine engine(boolean client) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(client);
        engine.setEnabledProtocols(new String[] {"TLSv1.3"});
        engine.setEnabledCipherSuites(Stream.of(engine.getEnabledCipherSuites())
                .sorted(Comparator.comparing(suite -> !suite.equals(PREFERRED)))
                .toArray(String[]::new));
        return engine;
    }

    private static String fingerprintOf(Certificate certificate) {
        return Hashing.sha256()
                .hashBytes(certificate.getPublicKey().getEncoded())
                .toString();
    }

    record Rows(Predicate<String> isTrusted) implements X509TrustManager {
        private void check(Certificate[] chain) throws CertificateException {
            if (!isTrusted.test(fingerprintOf(chain[0]))) {
                throw new CertificateException("No node in the database has this key");
            }
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            check(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            check(chain);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
