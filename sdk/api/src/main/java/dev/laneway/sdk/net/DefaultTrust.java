package dev.laneway.sdk.net;

import java.security.InvalidAlgorithmParameterException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import javax.net.ssl.ManagerFactoryParameters;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.TrustManagerFactorySpi;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link Trust} the JVM's default. The default context is not enough: OkHttp and Netty make their own, from the
 * default trust manager factory. A client that brings its own roots keeps exactly those.
 */
final class DefaultTrust extends Provider {
    private static final long serialVersionUID = 1L;
    private static final String NAME = "LanewayTrust";

    private DefaultTrust(Trust trust, String jvmAlgorithm) {
        super(NAME, "1", "The JVM's trusted certificates, and those of SSL_CERT_FILE");
        putService(new Service(this, "TrustManagerFactory", NAME, Factory.class.getName(), null, null) {
            @Override
            public Object newInstance(@Nullable Object unused) throws NoSuchAlgorithmException {
                return new Factory(trust, TrustManagerFactory.getInstance(jvmAlgorithm));
            }
        });
    }

    static void install(Trust trust) {
        Security.addProvider(new DefaultTrust(trust, TrustManagerFactory.getDefaultAlgorithm()));
        Security.setProperty("ssl.TrustManagerFactory.algorithm", NAME);
        SSLContext.setDefault(trust.context());
    }

    private static final class Factory extends TrustManagerFactorySpi {
        private final Trust trust;
        private final TrustManagerFactory jvm;
        private boolean hasOwnRoots;

        Factory(Trust trust, TrustManagerFactory jvm) {
            this.trust = trust;
            this.jvm = jvm;
        }

        @Override
        protected void engineInit(@Nullable KeyStore roots) throws KeyStoreException {
            hasOwnRoots = roots != null;
            if (hasOwnRoots) {
                jvm.init(roots);
            }
        }

        @Override
        protected void engineInit(ManagerFactoryParameters parameters) throws InvalidAlgorithmParameterException {
            hasOwnRoots = true;
            jvm.init(parameters);
        }

        @Override
        protected TrustManager[] engineGetTrustManagers() {
            return hasOwnRoots ? jvm.getTrustManagers() : new TrustManager[] {trust.manager()};
        }
    }
}
