-- A description of some reviews, which the other functions take.
create or replace function sentidb.slice(
    item text default null, since date default null, until date default null,
    metadata jsonb default null, label text default null, review_ids bigint[] default null,
    others boolean default false, sample integer default null,
    items text[] default null, not_items text[] default null,
    min_stars float8 default null, max_stars float8 default null, language text default null,
    aspect text default null, praises text default null, criticises text default null
)
returns jsonb language sql stable parallel safe
return jsonb_strip_nulls(jsonb_build_object(
    'item', item, 'items', items, 'not_items', not_items, 'since', since, 'until', until, 'metadata', metadata,
    'label', label, 'min_stars', min_stars, 'max_stars', max_stars, 'language', language,
    'aspect', aspect, 'praises', praises, 'criticises', criticises,
    'review_ids', review_ids, 'others', nullif(others, false), 'sample', sample
));

comment on function sentidb.slice is 'The reviews that meet all the given conditions, or with others => true those of the same language that do not. Both dates are included, as days in UTC. With a sample, at most so many reviews are read.';
