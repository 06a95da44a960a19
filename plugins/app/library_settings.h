/* The compiler reads this before each source file of SQLite, Lua and zstd. */
#pragma once

#define NDEBUG 1

#define SQLITE_OMIT_LOAD_EXTENSION 1
#define SQLITE_OMIT_JSON 1
#define SQLITE_THREADSAFE 0

/* Lua would otherwise take these from the clock and from addresses. */
#define luai_makeseed(state) 0U
#define l_randomizePivot() 0U
/* The system's own order of text depends on its release. */
#define strcoll strcmp

/* zstd runs the same code on every CPU and system, and shows nothing outside the plugin. */
#define DYNAMIC_BMI2 0
#define ZSTD_DISABLE_ASM 1
#define ZSTD_TRACE 0
#define ZSTDLIB_VISIBLE
#define ZSTDERRORLIB_VISIBILITY
