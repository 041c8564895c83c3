// What the hosts share of threads. Both have POSIX threads, though a browser's never start.
#pragma once

#include "host/host.h"

// The compiler recurses as deep as a source nests, and macOS gives a thread only 512 KiB.
constexpr int THREAD_STACK_BYTES = 16 << 20;

// Starts a thread that nobody waits for. False if there cannot be one.
bool start_thread(void *(*run)(void *), void *argument);

// Each host has its own.
int count_cores();
