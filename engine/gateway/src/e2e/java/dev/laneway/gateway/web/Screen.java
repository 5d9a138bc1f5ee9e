package dev.laneway.gateway.web;

import com.microsoft.playwright.Browser;

/** The screens that the page is tested on. */
enum Screen {
    DESKTOP(1280, 800),
    PHONE(375, 700);

    final int width;
    final int height;

    Screen(int width, int height) {
        this.width = width;
        this.height = height;
    }

    Browser.NewContextOptions options() {
        return new Browser.NewContextOptions().setViewportSize(width, height).setHasTouch(this == PHONE);
    }
}
