.PHONY: bench-caddie

build/bench/caddie: $(call objects,build,test/bench_caddie/bench_caddie.c test/unit/plain_search.c) \
		build/libwordle-golf.a
	$(call link,jansson)

bench-caddie: build/bench/caddie ## Time the caddie's reviews, beside a plain search
	$<
