# A search that finds only Boost's headers leaves targets that would clash with a download's. In here, they stay local.
find_package(Boost 1.74 CONFIG QUIET COMPONENTS serialization)
set(is_boost_installed ${Boost_FOUND} PARENT_SCOPE)
