package dev.laneway.sdk.net;

import dev.laneway.sdk.SetupException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Optional;

/** What {@code SSL_CERT_FILE} holds. */
record CertificateFile(Path path, List<Certificate> certificates) {
    static final String VARIABLE = "SSL_CERT_FILE";

    static Optional<CertificateFile> from(Variables variables) {
        String name = variables.value(VARIABLE);
        if (name.isEmpty()) {
            return Optional.empty();
        }
        // No shell expands the tilde in a unit file or between quotes.
        Path path = name.startsWith("~/") ? Path.of(variables.value("HOME"), name.substring(2)) : Path.of(name);
        return Optional.of(read(path.toAbsolutePath()));
    }

    @Override
    public String toString() {
        return "Trusted beside the JDK's own: %d %s from %s."
                .formatted(certificates.size(), certificates.size() == 1 ? "certificate" : "certificates", path);
    }

    private static CertificateFile read(Path path) {
        if (!Files.isRegularFile(path)) {
            throw unusable(path, Files.exists(path) ? "is not a file" : "does not exist");
        }
        List<Certificate> certificates;
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            certificates = List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(in));
        } catch (IOException e) {
            throw unusable(path, "cannot be read (" + e.getClass().getSimpleName() + ")");
        } catch (CertificateException e) {
            throw unusable(path, "holds something other than whole certificates");
        }
        if (certificates.isEmpty()) {
            throw unusable(path, "holds no certificate");
        }
        return new CertificateFile(path, certificates);
    }

    private static SetupException unusable(Path path, String problem) {
        return new SetupException(VARIABLE + " names " + path + ", which " + problem
                + ". Set it to a readable file of PEM certificates, or unset it.");
    }
}
