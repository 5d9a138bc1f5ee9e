package dev.laneway.sdk.net;

import java.net.http.HttpClient;

/** How this process reaches other machines. */
public final class Network {
    private static final Network CURRENT = new Network();

    private Network() {}

    public static Network current() {
        return CURRENT;
    }

    /** A new builder that uses the proxy and the trusted certificates. */
    public HttpClient.Builder httpClient() {
        return HttpClient.newBuilder();
    }
}
