debian: {package: libpcap, version: 1.10.3-1}
upstream:
  homepage: https://www.tcpdump.org
  repository: https://github.com/the-tcpdump-group/libpcap
  release: libpcap-1.10.3
packages: [bison, flex]
build: |
  ./configure --with-pcap=null --disable-{shared,usb,netmap,bluetooth,dbus,rdma} --without-{libnl,dpdk,dag,snf}
  make -j "$JOBS" libpcap.a
libraries: [libpcap.a]
headers: [pcap/pcap.h]
include_dirs: [.]
baseline:
  harnesses:
    - {name: fuzz_pcap, sources: testprogs/fuzz/fuzz_pcap.c, seeds: tests/*.pcap*, options: max_len=65535}
    - {name: fuzz_filter, sources: testprogs/fuzz/fuzz_filter.c,  options: max_len=4096}
    - {name: fuzz_both, sources: testprogs/fuzz/fuzz_both.c, options: max_len=65535}
