// Runs a job in a child process, so that it cannot crash, hang or exhaust its caller.
#pragma once

#include "host/host.h"

// The job need free nothing, and must take no lock that another thread might hold.
typedef GlslangReply IsolatedJob(GlslangJob job, const char *text);
GlslangReply isolate(Arena *arena, IsolatedJob *run, GlslangJob job, const char *text,
                     int cpu_seconds);
