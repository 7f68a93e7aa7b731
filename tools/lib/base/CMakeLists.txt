find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)

lorimer_topic(Boost::program_options fmt::fmt nlohmann_json::nlohmann_json Threads::Threads yaml-cpp)
target_compile_definitions(base PRIVATE LORIMER_VERSION="${PROJECT_VERSION}")
