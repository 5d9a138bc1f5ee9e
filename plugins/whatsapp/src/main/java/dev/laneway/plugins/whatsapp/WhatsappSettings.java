package dev.laneway.plugins.whatsapp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The checked values of {@code channels.whatsapp}. */
record WhatsappSettings(String phoneNumberId, String accessToken, String appSecret, String verifyToken, URI apiUrl) {
    static final String ID_SOURCE = "the digits that the app's API setup shows as \"Phone number ID\", not the number";
    static final String SECRET_SOURCE = "the app secret from the basic settings of the Meta app";

    static WhatsappSettings from(Config config) {
        return new WhatsappSettings(
                require(config, "phoneNumberId", "\\d+", ID_SOURCE),
                require(config, "accessToken", "(?i)(Bearer +)?[!-~]+", "a system user's whole access token")
                        .replaceFirst(".* ", ""),
                require(config, "appSecret", "\\S+", SECRET_SOURCE),
                require(config, "verifyToken", ".+", "a random text, and give Meta the same one with the webhook"),
                address(config.getString("apiUrl").strip().replaceFirst("/+$", "")));
    }

    /** The HMAC-SHA256 under the app's secret, in hexadecimal digits. */
    String sign(byte[] content) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(appSecret.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(content));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has HmacSHA256", e);
        }
    }

    /** Meta's errors can quote the token. */
    String redact(String text) {
        return text.replace(accessToken, "<secret>");
    }

    @Override
    public String toString() {
        return phoneNumberId;
    }

    private static String require(Config config, String key, String form, String wanted) {
        String value = config.hasPath(key) ? config.getString(key).strip() : "";
        if (!value.matches(form)) {
            throw new SetupException("Set channels.whatsapp." + key + " to " + wanted + ".");
        }
        return value;
    }

    private static URI address(String text) {
        try {
            return HttpRequest.newBuilder(URI.create(text)).build().uri();
        } catch (IllegalArgumentException e) {
            throw new SetupException("channels.whatsapp.apiUrl must be an http or https address.");
        }
    }
}
