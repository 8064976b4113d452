import { describeRepository } from './describe';

const brief = (rows) => rows.map((row) => row.split(' ').slice(0, 2).join(' '));

test.each([
  [`gem("a", "= 1.0")`, 'a@1.0 runtime'],
  [`gem 'a', '1.0', :group => [:development, :test]`, 'a@1.0 dev'],
  [`gem 'a', groups: %i[development test]`, 'a@? dev'],
  [`gem 'a', groups: %w(test production)`, 'a@? runtime'],
  [`gem 'a', ENV['A'] || '1.0'`, 'a@? runtime'],
  [`gem 'a', "1.#{minor}"`, 'a@? runtime'],
  [`gem 'a', '1.0' if RUBY_VERSION =~ /^3'/ # it's new`, 'a@1.0 runtime'],
  [`group(:test) { gem 'a' }`, 'a@? dev'],
  [`group :test do\n if x then y end\n platforms :mri do\n gem 'a'\n end\nend`, 'a@? dev'],
  [`group :test do\n y = if x\n 1\n end\n z unless x\nend\ngem 'a'`, 'a@? runtime'],
  [`while x do y end\ndef on? = true\ngem 'a'`, 'a@? runtime'],
  [`case x\nwhen 1 then gem 'a'\nend`, 'a@? runtime'],
  [
    `git_source(:hub) { |name| "https://git.example.test/#{name}" }\ngem 'a', hub: 'x/a'`,
    'a@? runtime',
  ],
  [`=begin\ngem 'b'\n=end\ngem 'a'\n__END__\ngem 'c'`, 'a@? runtime'],
  [`warn(<<-'A', <<B)\ngem 'b'\n  A\ngem 'c'\nB\ngem 'a'`, 'a@? runtime'],
  [`path '../outside' do\n gem 'b'\nend\ngem 'a'`, 'a@? runtime'],
])('reads %j', async (Gemfile, row) => {
  const { packages, warnings } = await describeRepository({ Gemfile });
  expect([brief(packages), warnings]).toEqual([[row], []]);
});

test.each([
  ['', 'EMPTY_FILE Gemfile'],
  [`gem 'a'\ngroup :test do`, 'BAD_SYNTAX Gemfile:2'],
  [`gem %q(a`, 'BAD_SYNTAX Gemfile:1'],
])('warns of the Gemfile %j', async (Gemfile, warning) => {
  expect((await describeRepository({ Gemfile })).warnings).toEqual([warning]);
});

test('follows evaluated Gemfiles once, in the group that they stand in', async () => {
  const { packages } = await describeRepository({
    Gemfile: `group :test do\n eval_gemfile File.expand_path('../more', __FILE__)\nend`,
    more: `gem 'a'\neval_gemfile 'Gemfile'`,
  });
  expect(brief(packages)).toEqual(['a@? dev']);
});

test('gems beneath a gemspec are members', async () => {
  const spec = (name, needed) =>
    `Gem::Specification.new { |s| s.name = '${name}'; s.add_dependency '${needed}' }`;
  const { projects, packages } = await describeRepository({
    Gemfile: 'gemspec',
    'all.gemspec': spec('all', 'part'),
    'part/part.gemspec': spec('part', 'a'),
  });
  expect(projects).toMatchObject([{ dependsOn: ['part'] }, { path: 'part', workspace: '.' }]);
  expect(brief(packages)).toEqual(['a@? runtime']);
});

test('a Rails application has its own commands', async () => {
  const { projects } = await describeRepository({ Gemfile: `gem 'rubocop'`, 'bin/rails': '' });
  expect(projects[0].conventionalCommands).toEqual({
    test: 'bin/rails test',
    lint: 'bundle exec rubocop',
    start: 'bin/rails server',
  });
});

describe('Gemfile.lock', () => {
  const LOCK = 'GEM\n  specs:\n    a (1.5)\n      b\n    b (1)\n\nDEPENDENCIES\n  a\n  bundler\n';

  test.each([
    [`gem 'a', '~> 1.0'; gem 'bundler'`, 'in sync'],
    [`gem 'a', '~> 2.0'`, 'out of sync'],
    [`gem 'new'`, 'out of sync'],
    [`gem 'b'`, 'out of sync'],
    [`if x\n gem 'a', '2'\n gem 'new'\nend`, 'in sync'],
  ])('with %j is %s', async (Gemfile, state) => {
    const { lockfiles } = await describeRepository({ Gemfile, 'Gemfile.lock': LOCK });
    expect(lockfiles).toEqual([`Gemfile.lock bundler-lock (2) ${state}`]);
  });

  test('knows what is direct, but not its scope, without a Gemfile', async () => {
    expect((await describeRepository({ 'Gemfile.lock': LOCK })).packages).toEqual([
      'a@1.5 unknown direct Gemfile.lock:3 -> b@1',
      'b@1 unknown transitive Gemfile.lock:5',
    ]);
  });

  test.each(['', LOCK.slice(0, 24), `<<<<<<< ours\n${LOCK}`])(
    'falls back to the Gemfile from %j',
    async (lock) => {
      const { packages, warnings } = await describeRepository({
        Gemfile: `gem 'a'`,
        'Gemfile.lock': lock,
      });
      expect([brief(packages), warnings.length]).toEqual([['a@? runtime'], 1]);
    },
  );

  test.each([
    ['Gemfile', 'Gemfile.lock'],
    ['gems.rb', 'gems.locked'],
  ])('of two rivals, %s takes %s', async (manifest, winner) => {
    expect(
      await describeRepository({
        [manifest]: `gem 'a'`,
        'Gemfile.lock': LOCK,
        'gems.locked': LOCK,
      }),
    ).toMatchObject({
      lockfiles: [`${winner} bundler-lock (2) in sync`],
      warnings: [`RIVAL_LOCKS ${winner}`],
    });
  });
});
