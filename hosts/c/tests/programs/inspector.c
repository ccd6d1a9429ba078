// The inspector, as its page uses it.

#include <arpa/inet.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support.h"

static int open_page(uint16_t port) {
    const char upgrade[] = "GET /socket HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                           "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    char answer[13] = "";
    int page = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(connect(page, (struct sockaddr *)&address, sizeof address) == 0);
    CHECK(write(page, upgrade, sizeof upgrade - 1) > 0 && recv(page, answer, 12, MSG_WAITALL) == 12);
    SAME_TEXT(answer, "HTTP/1.1 101");
    return page;
}

// Sends one short text frame. Its mask is zero, which leaves the text as it is.
static void ask(int page, const char *request) {
    const unsigned char head[6] = {0x81, 0x80 | (unsigned char)strlen(request)};
    CHECK(write(page, head, sizeof head) > 0 && write(page, request, strlen(request)) > 0);
}

static void the_page_pauses_and_changes_a_world_until_it_is_detached(DenizenWorld *world) {
    DenizenId bob;
    const char *url;
    unsigned short port;
    uint32_t ticks;
    OK(denizen_world_spawn(world, DESC(DenizenSpawnDesc, .kind = "dummy", .name = "bob"), &bob));
    OK(denizen_world_attach_inspector(world, 0, &url));
    CHECK(sscanf(url, "http://127.0.0.1:%hu/", &port) == 1);

    int page = open_page(port);
    ask(page, "{\"do\": \"pause\", \"paused\": true}");
    ask(page, "{\"do\": \"command\", \"line\": \"damage bob 20\"}");
    // A request crosses threads, so it takes real time.
    for (int attempt = 0; attempt < 2000 && someone(world, bob).health == 50; attempt++) {
        usleep(5000);
        OK(denizen_world_advance(world, 0.01f, NULL));
    }
    OK(denizen_world_advance(world, 0.5f, &ticks));
    CHECK(someone(world, bob).health == 30 && ticks == 0);
    REFUSED(denizen_world_advance(world, NAN, NULL), INVALID_VALUE, "");

    OK(denizen_world_detach_inspector(world));
    OK(denizen_world_advance(world, 0.5f, &ticks));
    CHECK(ticks == 15);
    close(page);
}

const Test inspector_tests[] = {the_page_pauses_and_changes_a_world_until_it_is_detached, NULL};
