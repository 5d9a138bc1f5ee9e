package dev.laneway.plugins.whatsapp.fake;

import tools.jackson.databind.JsonNode;

/**
 * One request to the fake.
 *
 * @param kind {@code number}, {@code upload}, {@code lookup}, {@code download}, {@code read}, or a message's type
 * @param body a missing node unless it is JSON
 */
public record Call(String kind, JsonNode body) {}
